#lang racket
;; Replays the last commits of the git checkout $HISTORY through the gate, beside their own tests.
;; docs/benchmarks.md gives the method.

(require json "support/measure.rkt" "packages/checkouts.rkt" "packages/commands.rkt")

(define count (setting "COMMITS" 20 1))
(define checks-failures? (= (setting "WHOLE_RUNS" 1 0) 1))

;; path -> (listof hash)
(define (undetected-in project)
  (define lines
    (parameterize ([current-directory project]) (output-of sxmut "report" "--format" "jsonl")))
  (filter (λ (mutant) (hash-has-key? mutant 'gap)) (map string->jsexpr (string-split lines "\n"))))

;; hash -> list
;; This likeness does not rest on sxmut's own way to follow a mutant through edits.
(define (likeness mutant)
  (list (hash-ref mutant 'file) (hash-ref mutant 'form) (hash-ref mutant 'mutator)
        (string-normalize-spaces (hash-ref mutant 'description))))

;; path -> (listof list)
(define (whole-run project)
  (cond [checks-failures? (run-in project sxmut "run" "--no-suggest")
                          (map likeness (undetected-in project))]
        [else '()]))

;; path -> (values real real)
;; Gives the seconds of `raco test` with what the commit makes `raco make` compile, and without.
(define (test-seconds project)
  (define (module? path) (regexp-match? #rx"[.](rkt|scrbl)$" path))
  (define made (apply run-in project "raco" "make" (find-files module? project)))
  (define tested (outcome-seconds (run-in project "raco" "test" ".")))
  (values (+ (outcome-seconds made) tested) tested))

;; (listof path) string -> void
(define (check-out projects commit)
  (for ([project projects]) (run-in project "git" "checkout" "--quiet" "--detach" commit)))

;; path -> void
(define (replay checkout)
  (match-define (and all (list gated whole cold)) (for/list ([_ 3]) (fresh-copy checkout)))
  (define commits
    (string-split (output-of "git" "-C" checkout "log" "--first-parent" "--reverse" "--format=%h"
                             (~a "-" (add1 count)))))
  (check-out all (first commits))
  (test-seconds cold)
  (define started? #f)
  (define (accept-all!) ; A project may have no tests yet.
    (set! started? (or started? (outcome-passed? (run-in gated sxmut "run" "--no-suggest"))))
    (run-in gated sxmut "accept"))
  (accept-all!)
  (print-heading "Commit" "Judged" "The gate, s" "× make and test" "× the tests alone" "Passes"
                 "Reported as new" "Of those, brought" "Brought in all")
  (for/fold ([before (whole-run whole)] [ratios '()]
             #:result (apply print-row "median" "" ""
                             (for/list ([column (apply map list ratios)]) (decimal (median column) 2))))
            ([commit (rest commits)])
    (check-out all commit)
    (define gate (run-in gated sxmut "run" "--since" "HEAD~" "--fail-on-new"))
    (define-values (with-make alone) (test-seconds cold))
    (define reported (filter-not (λ (mutant) (hash-has-key? mutant 'accepted)) (undetected-in gated)))
    (define after (whole-run whole))
    (define brought (foldl remove after before))
    (define own (map (λ (seconds) (/ (outcome-seconds gate) seconds)) (list with-make alone)))
    (define unexplained (filter-not (λ (mutant) (member (likeness mutant) brought)) reported))
    (for ([mutant (if checks-failures? unexplained '())])
      (progress "~a did not bring ~s" commit (likeness mutant)))
    (print-row commit (second (or (regexp-match #px"judged (\\d+)" (outcome-notes gate)) '(#f 0)))
               (decimal (outcome-seconds gate) 1) (decimal (first own) 2) (decimal (second own) 2)
               (if (outcome-passed? gate) "yes" "no") (length reported)
               (if checks-failures? (- (length reported) (length unexplained)) "-")
               (if checks-failures? (length brought) "-"))
    (accept-all!)
    (values after (cons own ratios))))

(module+ main (with-checkout "HISTORY" replay))
