#lang racket/base
;; Expressions as plain data, such as '(f 1 '(a b)), and the expression that makes a value.

(require racket/list)
(provide literal? literal-value quoted form? binding? steps? mentions? symbols-in substitute inlined
         size-of value->expression alike?)

;; any (listof symbol) -> any
(define (form? e heads) (and (pair? e) (list? e) (memq (car e) heads)))

;; any -> any
(define (literal? e)
  (or (and (form? e '(quote)) (= (length e) 2))
      (not (or (pair? e) (null? e) (symbol? e) (keyword? e)))))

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
  (cond [spare 
         (define (fill e) (substitute e (car spare) (cadr spare)))
         (inlined (for/list ([other (in-list (remq spare bindings))]) (list (car other) (fill (cadr other))))
                  (map fill body))]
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

;; any any -> boolean
;; A check should not depend on how a sum was rounded.
(define (alike? a b)
  (cond [(and (pair? a) (pair? b)) (and (alike? (car a) (car b)) (alike? (cdr a) (cdr b)))]
        [(and (flonum? a) (flonum? b)) (or (eqv? a b) (<= (abs (- a b)) (* 1e-9 (max 1 (abs a)))))]
        [else (equal? a b)]))

;; (listof expression) -> (listof expression)
(define (in-fixed-order items) (sort items string<? #:key (λ (e) (format "~s" e)) #:cache-keys? #t))

(define LARGEST-VALUE 1200)

;; any (symbol -> any) -> (or/c (list expression) #f)
;; `find` gives the value that a name has in the test file, or #f.
(define (value->expression value find)
  (let/ec escape
    (define size 0)
    (define (call name items)
      (cons (if (find name) name (escape #f)) items))
    (define (pair-of a b)
      (cond [(and (literal? a) (literal? b)) (quoted (cons (literal-value a) (literal-value b)))]
            [(equal? b ''()) (list 'list a)]
            [(form? b '(list)) (list* 'list a (cdr b))]
            [else (list 'cons a b)]))
    (define (table-of table)
      (define entries
        (in-fixed-order (hash-map table (λ (key item) (list (convert key) (convert item))))))
      (define kind (cond [(hash-eq? table) 1] [(hash-eqv? table) 2] [else 0]))
      (if (immutable? table)
          (call (list-ref '(hash hasheq hasheqv) kind) (append* entries))
          (call (list-ref '(make-hash make-hasheq make-hasheqv) kind)
                (list (foldr pair-of ''() (map (λ (entry) (apply pair-of entry)) entries))))))
    (define (structure-of value)
      (define fields (cdr (vector->list (struct->vector value))))
      (define name (object-name value))
      (define maker (string->symbol (format "make-~a" name)))
      (call (if (find maker) maker name) (map convert fields)))
    (define (is? name value) (and (find name) ((find name) value)))
    (define (convert value)
      (set! size (+ size (if (or (string? value) (bytes? value) (number? value)) (size-of value) 2)))
      (cond [(> size LARGEST-VALUE) (escape #f)]
            [(pair? value) (pair-of (convert (car value)) (convert (cdr value)))]
            [(string? value) (string->immutable-string value)]
            [(symbol? value) (if (symbol-interned? value) (quoted value) (escape #f))]
            [(or (number? value) (char? value) (boolean? value) (null? value) (keyword? value)
                 (bytes? value))
             (quoted value)]
            [(void? value) '(void)]
            [(eof-object? value) 'eof]
            [(vector? value) (call 'vector (map convert (vector->list value)))]
            [(box? value) (call 'box (list (convert (unbox value))))]
            [(hash? value) (table-of value)]
            [(and (path? value) (relative-path? value)) (call 'string->path (list (path->string value)))]
            [(is? 'set? value) (call 'set (in-fixed-order (map convert ((find 'set->list) value))))]
            [(and (struct? value) (not (procedure? value)) (symbol? (object-name value)))
             (structure-of value)]
            [else (escape #f)]))
    (list (convert value))))
