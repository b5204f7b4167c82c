#lang racket
;; One mutant of racket/list as a syntax object, beside the `mutate` library, which must be installed.

(require syntax/modread "../../main.rkt" "support/measure.rkt"
         (only-in "../judges/compare-with-model.rkt" code-set))

(define path (collection-file-path "list.rkt" "racket"))
(define engine (make-engine "code"))

(define (read-module)
  (call-with-input-file path
    (λ (in)
      (port-count-lines! in)
      (with-module-reading-parameterization (λ () (read-syntax path in))))))

(define (library-engine)
  (define (from module name) (dynamic-require module name))
  (define mutators (for/list ([name code-set]) (from 'mutate/mutators/code (string->symbol name))))
  (for/fold ([made (apply (from 'mutate/low-level 'compose-mutators) mutators)])
            ([step '(make-expr-mutator make-program-mutator syntax-only program-mutator->module-mutator)])
    ((from 'mutate/traversal step) made)))

(define (sxmut-engine program index) (mutated-stx (mutate program index engine)))

;; Each row has a name, an engine, and what makes its program before the clock starts.
(define (rows)
  (define kept (read-module))
  (sxmut-engine kept 0)
  `(("`mutate`" ,(library-engine) ,read-module)
    ("sxmut, a syntax object that it has not seen" ,sxmut-engine ,read-module)
    ("sxmut, the same syntax object again" ,sxmut-engine ,(const kept))
    ("sxmut, from the path, with reading" ,sxmut-engine ,(const path))))

;; Gives the milliseconds, and the mutant as a datum.
(define (timed row index)
  (define program ((third row)))
  (collect-garbage)
  (define start (current-inexact-monotonic-milliseconds))
  (define stx ((second row) program index))
  (cons (- (current-inexact-monotonic-milliseconds) start) (syntax->datum stx)))

(define (compare)
  (define all (rows))
  (define turns
    (for/list ([i 20])
      (for/list ([row all]) (timed row (quotient (* (+ i i 1) (count-mutants path engine)) 40)))))
  (define means (for/list ([results (apply map list turns)]) (/ (apply + (map car results)) (length results))))
  (print-heading "One mutant of `racket/list`" "Milliseconds" "Times faster" "Equal to the library's, of 20")
  (for ([row all] [mean means] [n (in-naturals)])
    (print-row (first row) (decimal mean 1) (decimal (/ (first means) mean) 0)
               (count (λ (turn) (equal? (cdr (first turn)) (cdr (list-ref turn n)))) turns))))

(module+ main
  (if (collection-file-path "traversal.rkt" "mutate" #:fail (const #f))
      (compare)
      (displayln "Skipped: the benchmark `syntax` needs Racket's package `mutate`.")))
