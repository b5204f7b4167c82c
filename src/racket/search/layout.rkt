#lang racket/base
;; Writes a check as text, in the style of its test file.

(require racket/list racket/string "expressions.rkt")
(provide write-check)

(define WIDTH 80)

;; any boolean -> string
(define (flat e teaching?)
  (define (join items) (string-join (map (λ (item) (flat item teaching?)) items) " "))
  (cond [(and (boolean? e) teaching?) (if e "#true" "#false")]
        [(and teaching? (literal? e) (pair? (literal-value e)))
         (format "(list ~a)" (join (map quoted (literal-value e))))]
        [(box? e) (format "[~a]" (join (unbox e)))]
        [(and (form? e '(syntax)) (= (length e) 2)) (format "#'~s" (cadr e))]
        [(and (pair? e) (list? e) (not (form? e '(quote quasiquote)))) (format "(~a)" (join e))]
        [else (parameterize ([print-reader-abbreviations #t]) (format "~s" e))]))

;; any -> any
;; A box stands for square brackets.
(define (with-brackets e)
  (cond [(or (not (list? e)) (literal? e) (form? e '(quasiquote))) e]
        [(and (form? e '(let let* new for/list)) (pair? (cdr e)))
         (define (clause item) (if (list? item) (box (map with-brackets item)) item))
         (cond [(eq? (car e) 'new) (list* 'new (cadr e) (map clause (cddr e)))]
               [(list? (cadr e)) (list* (car e) (map clause (cadr e)) (map with-brackets (cddr e)))]
               [else e])]
        [else (map with-brackets e)]))

;; any natural boolean [boolean] -> string
(define (lay-out e column teaching? [data? #f])
  (define text (if data? (flat-datum e) (flat e teaching?)))
  (define (stack items column [data? data?])
    (string-join (for/list ([item (in-list items)]) (lay-out item column teaching? data?))
                 (string-append "\n" (make-string column #\space))))
  (cond [(<= (+ column (string-length text)) WIDTH) text]
        [(box? e) (format "[~a]" (stack (unbox e) (add1 column)))]
        [(not (and (pair? e) (list? e))) text]
        [(and data? (andmap (λ (item) (not (pair? item))) e) (< (string-length text) 40)) text]
        [(or data? (not (symbol? (car e)))) (format "(~a)" (stack e (add1 column)))]
        [(literal? e) (if teaching? text (format "'~a" (stack (cdr e) (add1 column) #t)))]
        [(or (form? e '(quasiquote)) (null? (cdr e))) text]
        [else
         (define start (format "(~s " (car e)))
         (define inner (+ column (string-length start)))
         (define indent (make-string (+ column 2) #\space))
         (cond [(and (form? e '(let let* lambda λ for/list)) (pair? (cddr e)))
                (format "~a~a\n~a~a)" start (stack (list (cadr e)) inner) indent
                        (stack (cddr e) (+ column 2)))]
               [(> inner (/ WIDTH 2))
                (format "(~s\n~a~a)" (car e) indent (stack (cdr e) (+ column 2)))]
               [else (format "~a~a)" start (stack (cdr e) inner))])]))

;; any -> string
(define (flat-datum datum) (format "~s" datum))

;; symbol string expression outcome natural -> string
;; The text is to stand at this column, but its lines are indented as if that were 0.
(define (write-check style name actual outcome column)
  (define expected (cdr outcome))
  (define pattern (and (eq? (car outcome) 'raise) (regexp (regexp-quote expected))))
  (define check
    (case style
      [(check) (cond [pattern `(check-exn ,pattern (lambda () ,actual))]
                     [(boolean? expected) `(,(if expected 'check-true 'check-false) ,actual)]
                     [else `(check-equal? ,actual ,expected)])]
      [(named) (cond [pattern `(test-exn ,name ,pattern (lambda () ,actual))]
                     [(boolean? expected) `(,(if expected 'test-true 'test-false) ,name ,actual)]
                     [else `(test-equal? ,name ,actual ,expected)])]
      [(teaching) (if pattern `(check-error ,actual) `(check-expect ,actual ,expected))]
      [(plai) `(,(if pattern 'test/exn 'test) ,actual ,expected)]))
  (string-replace (lay-out (with-brackets check) column (eq? style 'teaching))
                  (string-append "\n" (make-string column #\space))
                  "\n"))
