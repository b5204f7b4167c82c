#lang racket/base
;; Writes an expression as text, broken into lines as a programmer would.

(require racket/string "expressions.rkt")
(provide expression->text)

(define WIDTH 80)

;; A list of atoms that is shorter than this stays on one line.
(define SHORT 40)

;; The teaching languages spell some literals in their own way.
(define teaching? (make-parameter #f))

;; any -> any
;; From here on, a box stands for square brackets.
(define (with-brackets e)
  (define (clause item) (if (list? item) (box (map with-brackets item)) item))
  (cond [(or (not (call? e)) (form? e '(quasiquote)) (null? (cdr e))) e]
        [(form? e '(new)) (list* 'new (cadr e) (map clause (cddr e)))]
        [(and (form? e '(let let* for/list)) (list? (cadr e)))
         (list* (car e) (map clause (cadr e)) (map with-brackets (cddr e)))]
        [else (map with-brackets e)]))

;; any -> any
;; The first teaching languages cannot quote a list.
(define (unquoted e)
  (cond [(and (literal? e) (pair? (literal-value e)) (list? (literal-value e)))
         (cons 'list (map (λ (item) (unquoted (quoted item))) (literal-value e)))]
        [(call? e) (map unquoted e)]
        [else e]))

;; any -> string
(define (flat e)
  (define (join items) (string-join (map flat items) " "))
  (cond [(and (boolean? e) (teaching?)) (if e "#true" "#false")]
        [(and (flonum? e) (teaching?)) (format "#i~a" e)]
        [(box? e) (format "[~a]" (join (unbox e)))]
        [(and (form? e '(syntax)) (= (length e) 2)) (format "#'~s" (cadr e))]
        [(and (call? e) (not (form? e '(quote quasiquote)))) (format "(~a)" (join e))]
        [else (parameterize ([print-reader-abbreviations #t]) (format "~s" e))]))

;; natural -> string
(define (line-break column) (string-append "\n" (make-string column #\space)))

;; (any natural -> string) list natural -> string
;; Puts each item on a line of its own.
(define (stack lay-out items column)
  (string-join (map (λ (item) (lay-out item column)) items) (line-break column)))

;; string natural -> boolean
(define (fits? text column) (<= (+ column (string-length text)) WIDTH))

;; any natural -> string
(define (lay-out-datum datum column)
  (define text (format "~s" datum))
  (if (or (fits? text column) (not (list? datum))
          (and (not (ormap pair? datum)) (< (string-length text) SHORT)))
      text
      (format "(~a)" (stack lay-out-datum datum (add1 column)))))

;; list natural -> string
(define (lay-out-call e column)
  (define start (format "(~s " (car e)))
  (define inner (+ column (string-length start)))
  (define (body items) (string-append (line-break (+ column 2)) (stack lay-out items (+ column 2))))
  (cond [(and (form? e '(let let* lambda λ for/list)) (pair? (cddr e)))
         (format "~a~a~a)" start (lay-out (cadr e) inner) (body (cddr e)))]
        [(> inner (/ WIDTH 2)) (format "(~s~a)" (car e) (body (cdr e)))]
        [else (format "~a~a)" start (stack lay-out (cdr e) inner))]))

;; any natural -> string
(define (lay-out e column)
  (define text (flat e))
  (cond [(fits? text column) text]
        [(box? e) (format "[~a]" (stack lay-out (unbox e) (add1 column)))]
        [(not (and (pair? e) (list? e))) text]
        [(not (symbol? (car e))) (format "(~a)" (stack lay-out e (add1 column)))]
        [(literal? e) (format "'~a" (lay-out-datum (cadr e) (add1 column)))]
        [(or (form? e '(quasiquote)) (null? (cdr e))) text]
        [else (lay-out-call e column)]))

;; expression natural boolean -> string
;; The text is to stand at this column, but its lines are indented as if that were 0.
(define (expression->text e column for-teaching?)
  (parameterize ([teaching? for-teaching?])
    (string-replace (lay-out (with-brackets (if for-teaching? (unquoted e) e)) column)
                    (line-break column) "\n")))
