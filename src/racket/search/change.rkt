#lang racket/base
;; Random changes to expressions.

(require racket/list "calls.rkt" "chance.rkt" "constants.rkt" "expressions.rkt" "scope.rkt"
         "stock.rkt" "vary.rkt")
(provide vary-expression)

;; What a change may draw on.
(struct means (stock constants variables))

;; expression stock constants -> expression
(define (vary-expression expression stock constants)
  (vary expression (means stock (with-own constants expression) '())))

;; any means -> any
(define (vary e at-hand)
  (define-values (stock variables) (values (means-stock at-hand) (means-variables at-hand)))
  (define (vary-after count) (append (take e count) (vary-one (drop e count) at-hand)))
  (cond [(literal? e) (quoted (vary-datum (literal-value e) (means-constants at-hand)))]
        [(memq e variables) (pick variables)]
        [(memq e (stock-names stock)) (pick (stock-names stock))]
        [(not (call? e)) e]
        [(steps? e) (vary-steps (cadr e) (cddr e) at-hand)]
        [(send? e) (vary-after 3)]
        [(and (form? e '(lambda λ)) (pair? (cdr e))) (vary-after 2)]
        [(not (symbol? (car e))) (vary-after 0)]
        [(and (scope-find (stock-scope stock) (car e)) (one-in? (if (ormap literal? (cdr e)) 4 8)))
         (vary-call e at-hand)]
        [else (vary-after 1)]))

;; list means -> list
(define (vary-one items at-hand)
  (define places (indexes-where items (λ (e) (not (keyword? e)))))
  (if (null? places) items (list-update items (pick places) (λ (e) (vary e at-hand)))))

;; ---- Steps

;; list means -> list
;; Gives the very same list if the bindings are to change instead.
(define (vary-body body at-hand)
  (define (fresh)
    (fresh-call (means-stock at-hand) (means-constants at-hand) (means-variables at-hand)))
  (choose body body (vary-one body at-hand) (append body (list (fresh)))
          (append (drop-right body 1) (list (fresh)))
          (vary-items body (λ (e) (choose (fresh) (vary e at-hand))) fresh)))

;; list means -> list
(define (vary-binding binding at-hand)
  (define parts (stock-parts (means-stock at-hand)))
  (cons (car binding)
        (if (and (pair? parts) (one-in? 4)) (list (pick parts)) (vary-one (cdr binding) at-hand))))

;; list list means -> expression
(define (vary-steps bindings body at-hand)
  (define (seeing names) (struct-copy means at-hand [variables names]))
  (define new-body (vary-body body (seeing (map car bindings))))
  `(let* ,(if (and (eq? new-body body) (pair? bindings))
              (list-update bindings (below (length bindings))
                           (λ (binding) (vary-binding binding (seeing '()))))
              bindings)
     ,@(if (null? new-body) body new-body)))

;; ---- Calls

;; list (listof keyword) constants (-> expression) -> list
(define (with-keyword call keywords known operand)
  (define unused (remq* call keywords))
  (if (null? unused)
      call
      `(,@call ,(pick unused)
               ,(choose #t #f (some-literal known (choose 'symbol 'number 'char)) (operand)))))

;; list means -> expression
;; Changes which operands a call has, or which function it calls.
(define (vary-call e at-hand)
  (define-values (stock known) (values (means-stock at-hand) (means-constants at-hand)))
  (define-values (counts _ keywords) (signature-of stock (car e)))
  (define-values (plain named) (splitf-at e (λ (item) (not (keyword? item)))))
  (define count (sub1 (length plain)))
  (define variadic? (> (length counts) 4))
  (define (operand position) (some-operand stock (car e) position known (means-variables at-hand)))
  (define (some-place) (add1 (below count)))
  (define (renewed place) (list-set e place (operand (sub1 place))))
  (define (varied items) (vary-items items (λ (item) (vary item at-hand)) (λ () (operand 0))))
  (choose (if (memv (add1 count) counts) `(,@plain ,(operand count) ,@named) e)
          (if (memv (sub1 count) counts) (append (drop-right plain 1) named) e)
          (with-keyword e keywords known (λ () (operand count)))
          (if (zero? count) e (renewed (some-place)))
          (if (< count 2) e (list-set e (some-place) (list-ref e (some-place))))
          (if variadic? (cons (car e) (varied (cdr e))) e)
          (if (null? (stock-functions stock)) e (cons (pick (stock-functions stock)) (cdr e)))
          (if (zero? count) e (list-ref e (some-place)))))
