#lang racket/base
;; Chooses among the findings of a search, and writes each as a check in the style of its host.

(require racket/list "expressions.rkt" "host.rkt" "layout.rkt" "target.rkt")
(provide (struct-out finding) (struct-out check) make-checks)

;; The expression has this outcome on the original, and another on each of the targets.
(struct finding (expression outcome targets))

(struct check (name text targets))

;; any -> any
;; Whether it has so many digits that it was probably rounded.
(define (rounded? value)
  (define MOST-DIGITS 12)
  (and (flonum? value) (rational? value) (> (string-length (number->string value)) MOST-DIGITS)))

;; (listof flonum) -> flonum
;; Gives a power of ten by which `alike?` lets each of them differ.
(define (tolerance-for numbers)
  (define least (apply min (map (λ (number) (if (rational? number) (abs number) 0)) numbers)))
  (define digits (string-length (number->string (inexact->exact (floor least)))))
  (exact->inexact (* TOLERANCE (expt 10 (sub1 digits)))))

;; symbol string expression expression -> expression
(define (value-check style name actual expected)
  (define inexact (filter flonum? (flatten expected)))
  (define (rackunit check test . operands)
    (if (eq? style 'named) `(,test ,name ,actual ,@operands) `(,check ,actual ,@operands)))
  (cond [(eq? style 'plai) `(test ,actual ,expected)]
        [(and (eq? style 'teaching) (null? inexact)) `(check-expect ,actual ,expected)]
        [(eq? style 'teaching) `(check-within ,actual ,expected ,(tolerance-for inexact))]
        [(eq? expected #t) (rackunit 'check-true 'test-true)]
        [(eq? expected #f) (rackunit 'check-false 'test-false)]
        [(rounded? expected) (rackunit 'check-= 'test-= expected (tolerance-for inexact))]
        [else (rackunit 'check-equal? 'test-equal? expected)]))

;; symbol string expression string -> expression
(define (error-check style name actual message)
  (define pattern (regexp (regexp-quote message)))
  (case style
    [(check) `(check-exn ,pattern (lambda () ,actual))]
    [(named) `(test-exn ,name ,pattern (lambda () ,actual))]
    [(teaching) `(check-error ,actual)]
    [(plai) `(test/exn ,actual ,message)]))

;; host bytes (listof check) -> string
(define (unused-name host form checks)
  (for*/first ([number (in-naturals 1)]
               [name (in-value (format "~a, case ~a" form number))]
               #:unless (regexp-match? (regexp-quote (format "~s" name)) (host-text host))
               #:unless (member name (map check-name checks)))
    name))

;; host finding (listof check) -> check
(define (check-for host found others)
  (define name (unused-name host (target-form (car (finding-targets found))) others))
  (define outcome (finding-outcome found))
  (define form ((if (eq? (car outcome) 'raise) error-check value-check)
                (host-style host) name (finding-expression found) (cdr outcome)))
  (check name (expression->text form (string-length (host-indent host)) (teaching-host? host))
         (finding-targets found)))

;; host (listof finding) natural -> (listof check)
;; Chooses few of the findings that still kill all: each time, the one that adds most.
(define (make-checks host findings most)
  (let next ([findings findings] [checks '()])
    (define useful (filter (λ (found) (pair? (finding-targets found))) findings))
    (cond [(or (null? useful) (= (length checks) most)) (reverse checks)]
          [else (define best (argmax (λ (found) (length (finding-targets found))) useful))
                (define (rest-of found)
                  (struct-copy finding found
                               [targets (remq* (finding-targets best) (finding-targets found))]))
                (next (map rest-of useful) (cons (check-for host best checks) checks))])))
