#lang racket
;; Grading a class against a solution, beside running each file once with `raco test`. Both use every
;; processor, and give a file 10 s. STUDENTS sets the size of the class.

(require "class/make.rkt" "support/measure.rkt")

(define (lines-of file) (map string-trim (file->lines file)))

;; Shorter lines, such as `(cond`, belong to anyone.
(define (check-student path problem table)
  (define secrets (filter (λ (line) (> (string-length line) 12))
                          (remove* (lines-of path) (lines-of "solution.rkt"))))
  (for* ([file (in-directory (build-path "sxmut.out/each" path))]
         [text (in-value (regexp-replace* #px"&#(\\d+);" (file->string file)
                                          (λ (_ code) (string (integer->char (string->number code))))))]
         [secret secrets] #:when (string-contains? text secret))
    (error 'bench "~a holds ~s" file secret))
  (define row (findf (curryr string-prefix? path) table))
  (unless (string-contains? row (or problem "%"))
    (error 'bench "wrong row: ~a" row)))

(module+ main
  (define size (string->number (or (getenv "STUDENTS") "300")))
  (print-heading "Students" "Mutants" "Each file once, s" "Grading, s" "Ratio" "Again, all reused, s")
  (with-scratch
   (λ ()
     (define students (write-class size))
     (define grade (list sxmut "run" "solution.rkt" "--each-test" "--test" "class/*"))
     (output-of sxmut "run" "--each" "class/s000.rkt" "--index" "0" "--out" "warm")
     (match-define (list once graded again)
       (measure (list (list "sh" "-c" "ls class/* | xargs -P $(nproc) -n 1 timeout 10 raco test")
                      grade grade)
                #:rounds 1))
     (define table (string-split (output-of sxmut "report") "\n"))
     (for ([student students]) (check-student (car student) (cdr student) table))
     (print-row size (length (string-split (output-of sxmut "list" "--prune" "solution.rkt") "\n"))
                (decimal (cost-seconds once) 1) (decimal (cost-seconds graded) 1)
                (decimal (/ (cost-seconds graded) (cost-seconds once)) 2)
                (decimal (cost-seconds again) 1)))))
