#lang racket/base
;; What new expressions are made of: the project's functions, and the parts of calls that worked.

(require racket/list "chance.rkt" "expressions.rkt" "scope.rkt")
(provide make-stock stock-scope stock-functions stock-names stock-parts stock-uses HOLE
         operands-for trusted? add-to-stock!)

(struct stock
  (scope
   functions          ; the names of the project's functions
   names              ; all its names that the checks may use
   operands           ; (cons head position) -> operands that a call accepted there
   trusted            ; (cons head position) -> whether the tests themselves gave those
   [parts #:mutable]  ; expressions for what the project's functions have given
   [uses #:mutable])) ; calls that have worked on a variable, which is named HOLE there

(define MOST-KEPT 80)
(define HOLE (string->uninterned-symbol "hole"))

;; scope (listof symbol) -> stock
(define (make-stock scope names)
  (stock scope (filter (λ (name) (scope-find scope name)) names) names (make-hash) (make-hash)
         '() '()))

;; stock symbol natural -> (listof expression)
(define (operands-for stock function position)
  (hash-ref (stock-operands stock) (cons function position) '()))

;; stock symbol natural -> boolean
(define (trusted? stock function position)
  (hash-ref (stock-trusted stock) (cons function position) #f))

;; any list -> list
(define (remember item items)
  (cond [(member item items) items]
        [(< (length items) MOST-KEPT) (cons item items)]
        [else (list-set items (below MOST-KEPT) item)]))

;; stock expression boolean -> void
(define (add-part! stock part from-tests?)
  (define-values (TOO-SMALL TOO-LARGE) (values 8 200))
  (when (and (pair? part) (not (form? part '(void))) (< TOO-SMALL (size-of part) TOO-LARGE)
             (or from-tests? (< (length (stock-parts stock)) MOST-KEPT)))
    (set-stock-parts! stock (remember part (stock-parts stock)))))

;; stock expression (listof symbol) -> void
;; Each function keeps few uses, so that all have their turn. All methods count as one function.
(define (add-use! stock e variables)
  (define-values (TOO-LARGE MOST-CALLS MOST-SENDS) (values 60 2 20))
  (define used (filter (λ (name) (mentions? e name)) variables))
  (when (and (call? e) (= (length used) 1) (< (size-of e) TOO-LARGE))
    (define use (substitute e (car used) HOLE))
    (when (< (count (λ (old) (eq? (car old) (car use))) (stock-uses stock))
             (if (form? e '(send)) MOST-SENDS MOST-CALLS))
      (set-stock-uses! stock (remember use (stock-uses stock))))))

;; stock symbol natural expression boolean -> void
(define (add-operand! stock function position operand from-tests?)
  (define key (cons function position))
  (when (or from-tests? (not (trusted? stock function position)))
    (hash-set! (stock-trusted stock) key from-tests?)
    (hash-update! (stock-operands stock) key (λ (known) (remember operand known)) '())))

;; stock expression list boolean -> void
(define (add-operands! stock e bindings from-tests?)
  (define (walk part) (add-operands! stock part bindings from-tests?))
  (cond [(steps? e) (for-each walk (append (map cadr (cadr e)) (cddr e)))]
        [(and (call? e) (symbol? (car e)))
         (for ([operand (in-list (cdr e))] [position (in-naturals)])
           (walk operand)
           (define value (cond [(assq operand bindings) => cadr] [else operand]))
           (unless (or (keyword? value) (ormap (λ (name) (assq name bindings)) (symbols-in value)))
             (add-operand! stock (car e) position value from-tests?)))]))

;; stock expression outcome boolean -> void
;; The expression has given a value. The tests' own operands show what a function is meant for.
(define (add-to-stock! stock expression outcome from-tests?)
  (define bindings (if (steps? expression) (cadr expression) '()))
  (add-part! stock (if (eq? (car outcome) 'opaque) expression (cdr outcome)) from-tests?)
  (when (steps? expression)
    (for ([e (in-list (cddr expression))]) (add-use! stock e (map car bindings))))
  (add-operands! stock expression bindings from-tests?))
