#lang racket/base
;; Evaluates expressions as if they stood among a host's checks. Calls are interpreted, as compiling
;; each would take a hundred times as long.

(require racket/list "expressions.rkt" "scope.rkt")
(provide prepare)

;; Code is a function from the variables' values, as an association list, to a result.

;; `give-up` escapes if the expression is none in this scope.
(struct context (scope variables give-up))

;; scope expression -> (or/c (-> any) #f)
;; All that needs the expander is done here, so the thunk may be broken off. As in a source, the
;; literals become immutable.
(define (prepare scope expression)
  (let/ec escape
    (define code (translate (syntax->datum (datum->syntax #f expression))
                            (context scope '() (λ () (escape #f)))))
    (λ () (code '()))))

;; any context -> code
(define (translate e where)
  (define scope (context-scope where))
  (cond [(literal? e) (λ (_) (literal-value e))]
        [(symbol? e) (translate-name e where)]
        [(not (call? e)) ((context-give-up where))]
        [(and (steps? e) (not (scope-teaching? scope))) (translate-steps (cadr e) (cddr e) where)]
        [(and (form? e '(lambda)) (= (length e) 3) (null? (cadr e)))
         (let ([body (translate (caddr e) where)]) (λ (bound) (λ () (body bound))))]
        [(and (send? e) (scope-find scope 'dynamic-send))
         (translate `(dynamic-send ,(cadr e) ',(caddr e) ,@(cdddr e)) where)]
        [(or (not (symbol? (car e))) (memq (car e) (context-variables where)))
         (translate-call (translate (car e) where) (cdr e) where)]
        [(scope-find scope (car e))
         => (λ (function) (translate-call (λ (_) function) (cdr e) where))]
        [else (compile-form e where)]))

;; symbol context -> code
(define (translate-name name where)
  (cond [(memq name (context-variables where)) (λ (bound) (cdr (assq name bound)))]
        [(scope-value (context-scope where) name) => (λ (found) (λ (_) (unbox found)))]
        [else ((context-give-up where))]))

;; list list context -> code
(define (translate-steps bindings body where)
  (cond [(null? bindings)
         (define-values (statements result)
           (split-at-right (map (λ (e) (translate e where)) body) 1))
         (λ (bound) (for ([code (in-list statements)]) (code bound)) ((car result) bound))]
        [else
         (define-values (name value) (values (caar bindings) (translate (cadar bindings) where)))
         (define inner
           (struct-copy context where [variables (cons name (context-variables where))]))
         (define rest (translate-steps (cdr bindings) body inner))
         (λ (bound) (rest (cons (cons name (value bound)) bound)))]))

;; code list context -> code
(define (translate-call function operands where)
  (let split ([rest operands] [named '()] [plain '()])
    (cond [(null? rest) (caller function (sort named keyword<? #:key car) (reverse plain))]
          [(not (keyword? (car rest)))
           (split (cdr rest) named (cons (translate (car rest) where) plain))]
          [(null? (cdr rest)) ((context-give-up where))]
          [else (define operand (translate (cadr rest) where))
                (split (cddr rest) (cons (cons (car rest) operand) named) plain)])))

;; code (listof (cons keyword code)) (listof code) -> code
(define ((caller function named plain) bound)
  (define (values-of parts) (map (λ (part) (part bound)) parts))
  (keyword-apply (function bound) (map car named) (values-of (map cdr named)) (values-of plain)))

;; any context -> code
(define (compile-form e where)
  (define used (remove-duplicates (filter (λ (name) (mentions? e name)) (context-variables where))))
  (define function (or (compile-function (context-scope where) used e) ((context-give-up where))))
  (λ (bound) (apply function (map (λ (name) (cdr (assq name bound))) used))))
