#lang racket
;; A whole `sxmut run` and four reruns on a copy of each checkout in the folder $PACKAGES, beside
;; its own tests. packages/README.md gives the method.

(require db racket/runtime-path
         "../audit/scheme-tests.rkt" "../audit/stored-run.rkt"
         "support/measure.rkt"
         "packages/checkouts.rkt" "packages/cold.rkt" "packages/commands.rkt"
         "packages/edits.rkt" "packages/runs.rkt")

(define-runtime-path small-program "../../corpus/grades")

(define jobs (setting "JOBS" (processor-count) 1))
(define cold-sample (setting "COLD_SAMPLE" 6 1))
(define seed (setting "SEED" 0 0))

(define COLUMNS
  '("Package" "Mutants" "A run, s" "Cold, s" "Times faster" "Not compiled"
    "No change, × the tests" "A comment, × the tests" "A check: reused" "time"
    "A leaf: reused" "time" "Memory a worker, × the tests"))

;; (or/c real #f) -> string
(define (percent share) (if share (~a (decimal (* 100 share) 1) "%") "-"))

;; (-> any) -> any; a failure is reported, and gives #f.
(define (unless-failing work)
  (with-handlers ([exn:fail? (λ (failure) (progress "~a" (exn-message failure)) #f)])
    (work)))

;; path (connection -> any/c) -> any/c
(define (call-with-run out use)
  (define store (open-run out))
  (dynamic-wind void (λ () (use store)) (λ () (disconnect store))))

;; path path string (path connection -> (or/c edit #f)) -> (or/c run #f)
;; An edit that spoils the run is taken back, so that the next has a chance.
(define (rerun-after project out words choose-edit)
  (define change (call-with-run out (curry choose-edit project)))
  (cond [change
         (define file (build-path project (edit-path change)))
         (define before (file->bytes file))
         (progress "a rerun after ~a, at byte ~a of ~a" words (edit-offset change) (edit-path change))
         (apply-edit! project change)
         (or (unless-failing (λ () (run-sxmut project out jobs)))
             (begin (display-to-file before file #:exists 'truncate) #f))]
        [else (progress "found no place for ~a" words) #f]))

;; path path run baseline -> (listof string)
(define (rerun-cells project out whole cold)
  (define (beside-one-test again)
    (if again (decimal (/ (run-seconds again) (baseline-test-seconds cold)) 2) "-"))
  (define (beside-whole again)
    (list (percent (and again (share-reused again)))
          (percent (and again (/ (run-seconds again) (run-seconds whole))))))
  (define racket? (not (call-with-run out (curry scheme-script project))))
  (progress "a rerun after no change")
  (flatten (list (beside-one-test (unless-failing (λ () (run-sxmut project out jobs))))
                 (beside-one-test (rerun-after project out "a comment" appended-comment))
                 (beside-whole (and racket? (rerun-after project out "one more check" one-more-check)))
                 (beside-whole (and racket? (rerun-after project out "an edit of a leaf" leaf-edit))))))

;; string path -> real
;; Prints the project's row, and gives how many times faster its run is.
(define (compare name project)
  (define out (path->complete-path "out"))
  (progress "~a: a whole run at -j ~a" name jobs)
  (define whole (run-sxmut project out jobs #:memory? #t))
  (define mutants (length (call-with-run out kept-mutants)))
  (progress "~a: the run took ~a s and ~a MB; now the cold side" name (run-seconds whole)
            (exact-round (run-megabytes whole)))
  (define cold
    (call-with-run out (λ (store)
                         (measure-cold project (path->complete-path "cold") store
                                       #:jobs jobs #:sample cold-sample #:seed seed))))
  (define speed-up (/ (baseline-whole-seconds cold) (run-seconds whole)))
  (apply print-row
         (flatten (list name mutants (decimal (run-seconds whole) 1)
                        (decimal (baseline-whole-seconds cold) 0) (decimal speed-up 1)
                        (percent (share-not-compiled whole)) (rerun-cells project out whole cold)
                        (if (zero? (baseline-test-megabytes cold))
                            "-"
                            (decimal (/ (run-megabytes whole) jobs (baseline-test-megabytes cold)) 1)))))
  speed-up)

;; string string -> void
(define (print-one-cell name speed-up)
  (apply print-row name (for/list ([column (rest COLUMNS)])
                          (if (equal? column "Times faster") speed-up ""))))

;; path -> (or/c real #f)
(define (measure-checkout checkout)
  (define name (~a (file-name-from-path checkout)))
  (define (in-scratch)
    (define project (fresh-copy checkout))
    (parameterize ([current-environment-variables (variables-for project)])
      (compare name project)))
  (or (unless-failing (λ () (with-scratch in-scratch)))
      (begin (print-one-cell name "failed") #f)))

;; -> any
;; The cache then holds what sxmut compiles once for a machine, and nothing of any package.
(define (start-own-cache!)
  (progress "filling an empty cache with sxmut's own code")
  (putenv "XDG_CACHE_HOME" (~a (path->complete-path "cache")))
  (run-sxmut (fresh-copy (simplify-path small-program)) (path->complete-path "out") 1
             #:options '("--sample" "1")))

;; path -> boolean; it says whether every checkout was measured.
(define (print-table folder)
  (define checkouts
    (for/list ([name (directory-list folder)]
               #:when (directory-exists? (build-path folder name))
               #:unless (string-prefix? (~a name) "."))
      (build-path folder name)))
  (start-own-cache!)
  (apply print-heading COLUMNS)
  (define speed-ups (filter-map measure-checkout checkouts))
  (unless (null? speed-ups)
    (print-one-cell (~a "geometric mean of " (length speed-ups))
                    (decimal (expt (apply * speed-ups) (/ (length speed-ups))) 1)))
  (= (length speed-ups) (length checkouts)))

(module+ main
  (match (getenv "PACKAGES")
    [(or #f "") (progress "the table of real packages needs PACKAGES=dir, so it is skipped")]
    [(? directory-exists? (app path->complete-path folder))
     (exit (if (with-scratch (λ () (print-table folder))) 0 1))]
    [other (raise-user-error 'bench "~a is no folder" other)]))
