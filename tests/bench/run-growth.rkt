#lang racket
;; How a run's time and memory grow at ten times the usual number of mutants. The tests are as cheap
;; as can be, so that what shows is sxmut's own work.

(require "support/measure.rkt")

(define MUTANTS-IN-FUNCTION 2)

(define (write-module file functions)
  (with-output-to-file (format "m~a.rkt" file)
    (λ ()
      (printf "#lang racket/base\n")
      (for ([i functions])
        (printf "(define (f~a x) (< x ~a))\n(unless (f~a -1) (error \"wrong\"))\n" i i i)))))

(define (write-project files functions)
  (for ([file files]) (write-module file functions))
  (with-output-to-file "test.rkt"
    (λ () (printf "#lang racket/base\n~s\n" `(require ,@(build-list files (curry format "m~a.rkt")))))))

(define (report files functions)
  (with-scratch
   (λ ()
     (write-project files functions)
     (define mutants (* files functions MUTANTS-IN-FUNCTION))
     (define run (list sxmut "run" "--no-suggest" "-m" "comparison-op-swap"))
     (match-define (list first again page)
       (measure (list run run (list sxmut "report" "--format" "html")) #:rounds 1))
     (unless (string-contains? (output-of sxmut "report") (format "of ~a mutants detected" mutants))
       (error 'bench "the run did not finish"))
     (print-row files mutants (decimal (/ (* 1000 (cost-seconds first)) mutants) 1)
                (decimal (cost-seconds again) 2) (decimal (cost-seconds page) 2)
                (decimal (cost-megabytes first) 0)))))

(module+ main
  (print-heading "Files" "Mutants" "A run, ms a mutant" "Again, all reused, s" "`report`, s"
                 "Peak MB")
  (report 5 50)
  (report 5 500)
  (report 50 50))
