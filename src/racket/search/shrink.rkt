#lang racket/base
;; Finds a simpler expression that still does what is wanted.

(require racket/list "expressions.rkt")
(provide shrink)

;; list -> (listof list)
;; Each lacks one run of items, the longest runs first.
(define (shorter items)
  (define count (length items))
  (for*/list ([size (in-list (remove-duplicates (list count (quotient count 2) (quotient count 4)
                                                      (quotient count 12) 2 1)))]
              #:when (<= 1 size count)
              [start (in-range 0 (add1 (- count size)) (if (= size 2) 1 size))])
    (append (take items start) (drop items (+ start size)))))

;; list (any -> list) -> (listof list)
(define (with-one-simpler items simpler)
  (for*/list ([place (in-range (length items))] [new (in-list (simpler (list-ref items place)))])
    (list-set items place new)))

;; rational -> (listof integer)
(define (simpler-numbers number)
  (define whole (inexact->exact (truncate number)))
  (define sign (max -1 (min 1 whole)))
  (filter (λ (new) (or (< (abs new) (abs number)) (< (size-of new) (size-of number))))
          (list 0 1 2 (abs whole) (quotient whole 10) (quotient whole 2) (- whole sign))))

;; any -> list
(define (simpler-data datum)
  (cond [(rational? datum) (simpler-numbers datum)]
        [(string? datum)
         (append (map list->string (shorter (string->list datum)))
                 (list (regexp-replace* #rx"[^\n -~]" datum "a")))]
        [(list? datum) (append (shorter datum) (with-one-simpler datum simpler-data))]
        [(pair? datum) (map (λ (two) (apply cons two))
                            (with-one-simpler (list (car datum) (cdr datum)) simpler-data))]
        [(vector? datum) (map list->vector (simpler-data (vector->list datum)))]
        [else '()]))

;; list list -> (listof expression)
(define (simpler-steps bindings body)
  (append (for/list ([new (in-list (shorter body))] #:when (pair? new)) (inlined bindings new))
          (for/list ([new (in-list (with-one-simpler (map cadr bindings) simpler))])
            (inlined (map list (map car bindings) new) body))
          (for/list ([new (in-list (with-one-simpler body simpler))]) (inlined bindings new))))

;; expression -> (listof expression)
(define (simpler e)
  (cond [(literal? e) (define datum (literal-value e))
                      (map quoted (remove* (list datum) (simpler-data datum)))]
        [(steps? e) (simpler-steps (cadr e) (cddr e))]
        [(call? e) (append (filter (λ (item) (and (pair? item) (not (literal? item)))) (cdr e))
                           (map (λ (operands) (cons (car e) operands)) (shorter (cdr e)))
                           (with-one-simpler e simpler))]
        [else '()]))

(define MOST-TRIES 600)

;; expression (expression -> any) -> expression
;; After a success it goes on from the same place in the list, as what came before has failed.
(define (shrink expression wanted?)
  (let next ([best expression] [skipped 0] [tries 0])
    (define options (simpler best))
    (define-values (before after) (split-at options (min skipped (length options))))
    (define place
      (for/first ([option (in-list (append after before))]
                  [place (in-range (- MOST-TRIES tries))]
                  #:when (wanted? option))
        place))
    (if place
        (let ([index (modulo (+ (length before) place) (length options))])
          (next (list-ref options index) index (+ tries place 1)))
        best)))
