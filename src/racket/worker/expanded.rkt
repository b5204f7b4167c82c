#lang racket/base
;; Walking the run-time code of a module that is fully expanded.

(require "sites.rkt")
(provide core-form map-expression map-module-form map-module for-each-form marks-of)

(define inspector (variable-reference->module-declaration-inspector (#%variable-reference)))

;; syntax -> (or/c (listof syntax) #f)
(define (items-of form) (syntax->list (syntax-disarm form inspector)))

;; syntax -> (or/c symbol #f)
;; Gives the name that '#%kernel has for the form, such as `lambda` or `#%app`.
(define (core-form form)
  (define contents (syntax-e form))
  (define binding (and (pair? contents) (identifier-binding (car contents) 0)))
  (and (pair? binding) (cadr binding)))

;; syntax symbol -> list
;; A macro's result has the values of its own property and of its use's.
(define (marks-of form key)
  (let flatten ([value (syntax-property form key)] [found '()])
    (cond [(pair? value) (flatten (car value) (flatten (cdr value) found))]
          [value (cons value found)]
          [else found])))

;; (syntax -> any) syntax -> void
(define (for-each-form visit form)
  (let walk ([part form])
    (cond [(syntax? part) (visit part) (walk (syntax-e part))]
          [(pair? part) (walk (car part)) (walk (cdr part))]
          [(vector? part) (for ([item (in-vector part)]) (walk item))])))

;; syntax (syntax -> syntax) ((listof syntax) -> (listof syntax)) (syntax -> any) -> syntax
;; Changes the expressions just inside this one, and each body of a function as a whole. `other` hears
;; of each part that is no expression, such as a binder or a quoted datum.
(define (map-expression form change change-body other)
  (define items (items-of form))
  (define (keep part) (for-each-form other part) part)
  (define (binding clause)
    (define parts (items-of clause))
    (other clause)
    (rebuild clause (list (keep (car parts)) (change (cadr parts)))))
  (define (function parts) (cons (keep (car parts)) (change-body (cdr parts))))
  (define (with operands) (rebuild form (cons (car items) operands)))
  (case (and items (core-form form))
    [(lambda λ) (with (function (cdr items)))]
    [(case-lambda)
     (with (for/list ([clause (in-list (cdr items))]) (rebuild clause (function (items-of clause)))))]
    [(let-values letrec-values)
     (with (cons (rebuild (cadr items) (map binding (items-of (cadr items))))
                 (map change (cddr items))))]
    [(set!) (with (list (keep (cadr items)) (change (caddr items))))]
    [(if begin begin0 with-continuation-mark #%app #%expression) (with (map change (cdr items)))]
    [else (for-each keep (if items (cdr items) '())) form]))

;; syntax (syntax -> syntax) (syntax -> syntax) (syntax -> any) -> syntax
;; Changes the expression of a form in a module's body, or else the submodule that it is.
(define (map-module-form form change change-submodule other)
  (case (core-form form)
    [(module module*) (other form) (change-submodule form)]
    [(define-values)
     (define items (items-of form))
     (for-each-form other (cadr items))
     (rebuild form (list (car items) (cadr items) (change (caddr items))))]
    [(define-syntaxes begin-for-syntax #%require #%provide #%declare) (for-each-form other form) form]
    [else (change form)]))

;; ((listof syntax) -> (listof syntax)) syntax -> syntax
(define (map-module change-forms module)
  (define-values (head name language body) (apply values (items-of module)))
  (define forms (items-of body))
  (rebuild module (list head name language
                        (rebuild body (cons (car forms) (change-forms (cdr forms)))))))
