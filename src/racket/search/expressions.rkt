#lang racket/base
;; Expressions as plain data, such as '(f 1 '(a b)).

(require racket/list)
(provide literal? literal-value quoted form? call? send? binding? steps? mentions? symbols-in
         substitute inlined size-of TOLERANCE alike?)

;; any (listof symbol) -> any
(define (form? e heads) (and (pair? e) (list? e) (memq (car e) heads)))

;; any -> any
(define (literal? e)
  (or (and (form? e '(quote)) (= (length e) 2))
      (not (or (pair? e) (null? e) (symbol? e) (keyword? e)))))

;; any -> any
(define (call? e) (and (pair? e) (list? e) (not (literal? e))))

;; any -> any
;; Whether it is (send OBJECT METHOD OPERAND ...).
(define (send? e) (and (form? e '(send)) (> (length e) 2)))

;; any -> any
(define (binding? e) (and (list? e) (= (length e) 2) (symbol? (car e))))

;; any -> any
;; Whether it is (let* (BINDING ...) STATEMENT ... RESULT).
(define (steps? e)
  (and (form? e '(let*)) (> (length e) 2) (list? (cadr e)) (andmap binding? (cadr e))))

;; expression -> any
(define (literal-value e) (if (pair? e) (cadr e) e))

;; any -> expression
(define (quoted datum)
  (if (or (number? datum) (string? datum) (char? datum) (boolean? datum) (bytes? datum)
          (regexp? datum))
      datum
      (list 'quote datum)))

;; expression -> (listof symbol)
;; Quoted symbols do not count.
(define (symbols-in e)
  (cond [(symbol? e) (list e)]
        [(or (literal? e) (not (pair? e))) '()]
        [else (append-map symbols-in (if (list? e) e (list (car e) (cdr e))))]))

;; expression symbol -> any
(define (mentions? e name) (memq name (symbols-in e)))

;; expression symbol expression -> expression
(define (substitute e name value)
  (cond [(eq? e name) value]
        [(and (list? e) (not (literal? e))) (map (λ (item) (substitute item name value)) e)]
        [else e]))

;; list list -> expression
;; Gives (let* BINDINGS . BODY), less the bindings that are used at most once.
(define (inlined bindings body)
  (define used (append-map symbols-in (append (map cadr bindings) body)))
  (define spare
    (findf (λ (binding) (< (count (λ (name) (eq? name (car binding))) used) 2)) bindings))
  (define (fill e) (substitute e (car spare) (cadr spare)))
  (define (fill-binding binding) (list (car binding) (fill (cadr binding))))
  (cond [spare (inlined (map fill-binding (remq spare bindings)) (map fill body))]
        [(and (null? bindings) (null? (cdr body))) (car body)]
        [else `(let* ,bindings ,@body)]))

;; any -> natural
;; This is about the length of its text, and less for a number that is nearer to zero.
(define (size-of e)
  (cond [(pair? e) (+ 1 (size-of (car e)) (size-of (cdr e)))]
        [(string? e) (+ 2 (for/sum ([char (in-string e)]) (if (char<=? #\space char #\~) 1 3)))]
        [(bytes? e) (+ 3 (bytes-length e))]
        [(symbol? e) 4]
        [(exact-integer? e) (+ (if (negative? e) 2 1) (quotient (+ (integer-length e) 2) 3))]
        [(number? e) (+ 3 (string-length (number->string e)))]
        [(vector? e) (add1 (size-of (vector->list e)))]
        [(hash? e) (+ 5 (size-of (hash->list e)))]
        [else 1]))

(define TOLERANCE #e1e-9)

;; any any -> boolean
;; A check should not depend on how a sum was rounded.
(define (alike? a b)
  (cond [(and (pair? a) (pair? b)) (and (alike? (car a) (car b)) (alike? (cdr a) (cdr b)))]
        [(and (flonum? a) (flonum? b))
         (or (eqv? a b) (<= (abs (- a b)) (* TOLERANCE (max 1 (abs a)))))]
        [else (equal? a b)]))
