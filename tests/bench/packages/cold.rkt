#lang racket
;; The baseline: `raco make` and then `raco test`, or a Scheme's own command, for each mutant, on a
;; sample that is scaled up.

(require db "../../audit/copies.rkt" "../../audit/scheme-tests.rkt" "../../audit/stored-run.rkt"
         "commands.rkt")

(provide (contract-out
          [test-files (-> connection? (listof string?))]
          [struct baseline ([test-seconds real?] [test-megabytes real?] [whole-seconds real?])]
          [measure-cold (-> path? path? connection? #:jobs exact-positive-integer?
                            #:sample exact-positive-integer? #:seed natural? baseline?)]))

;; The first two are of one unmutated `raco test` on compiled code.
(struct baseline (test-seconds test-megabytes whole-seconds))

(define UNMUTATED-SECONDS 3600)

;; real -> real; this is the cap that docs/running.md gives a mutant.
(define (cap-for seconds) (+ (* 5 seconds) 2))

;; mutant -> any
(define (hangs? chosen) (member (mutant-status chosen) '("timeout" "out-of-memory")))

;; These are the files that the run used, with those that have the most tests first.
(define (test-files store)
  (query-list store (~a "SELECT file FROM tests WHERE has_run AND file != ''"
                        " GROUP BY file ORDER BY count(*) DESC, file")))

;; (listof mutant) -> (listof string)
;; A test may load a source only as it runs, where `raco make` of the test does not find it.
(define (loaded-sources mutants)
  (remove-duplicates (for/list ([next mutants]
                                #:unless (member (mutant-status next) '("no-coverage" "compile-error")))
                       (mutant-path next))))

;; (listof mutant) natural natural -> (listof mutant)
;; What a trial costs depends most on whether it compiles, and on its file. So the sample takes
;; even steps through the mutants in that order, from a random start.
(define (spread-sample mutants size seed)
  (define (stratum next) (~a (equal? (mutant-status next) "compile-error") (mutant-path next)))
  (define sorted (list->vector (sort mutants string<? #:key stratum #:cache-keys? #t)))
  (define count (min size (vector-length sorted)))
  (random-seed seed)
  (define start (random))
  (for/list ([step count])
    (vector-ref sorted (exact-floor (* (+ start step) (/ (vector-length sorted) count))))))

;; copy real string (listof string) [#:memory? boolean] -> outcome
(define (raco copy seconds command files #:memory? [memory? #f])
  (run-command (apply confined copy seconds "raco" command "--" files) #:memory? memory?))

;; copy string (listof string) [#:memory? boolean] -> outcome
(define (unmutated copy command files #:memory? [memory? #f])
  (define result (raco copy UNMUTATED-SECONDS command files #:memory? memory?))
  (unless (outcome-passed? result)
    (display (outcome-notes result) (current-error-port))
    (raise-user-error (~a "`raco " command "` fails without any mutant")))
  result)

;; mutant (listof outcome) -> real
;; A disagreement may mean that the tests do not load the copy, so the user is told.
(define (trial-seconds chosen steps)
  (define seconds (apply + (map outcome-seconds steps)))
  (define agrees?
    (eq? (andmap outcome-passed? steps) (equal? (class-of (mutant-status chosen)) "undetected")))
  (progress "~a #~a, ~a: ~a s~a" (mutant-path chosen) (mutant-index chosen) (mutant-status chosen)
            (~r seconds #:precision 2) (if agrees? "" ", but the exit status disagrees"))
  seconds)

;; natural (mutant -> real) (listof mutant) -> real
(define (mean-side-by-side jobs seconds-of mutants)
  (define places (make-semaphore jobs))
  (define trials
    (for/list ([next mutants])
      (delay/thread (call-with-semaphore places (λ () (seconds-of next))))))
  (/ (apply + (map force trials)) (max 1 (length trials))))

;; copy (listof mutant) connection -> (values outcome real (copy -> (listof outcome)))
;; Gives an unmutated run with its memory, its seconds without that sampling, and a trial.
(define (racket-trials original mutants store)
  (define tests (sort (test-files store) string<?))
  (when (null? tests) (raise-user-error "the run names no test files"))
  (define modules (remove-duplicates (append tests (loaded-sources mutants))))
  (define make-seconds (outcome-seconds (unmutated original "make" modules)))
  (define sampled (unmutated original "test" tests #:memory? #t))
  (define test-seconds (outcome-seconds (unmutated original "test" tests)))
  (progress "unmutated, `raco make` takes ~a s" make-seconds)
  (values sampled test-seconds
          (λ (copy)
            (define made (raco copy (cap-for make-seconds) "make" modules))
            (cons made (if (outcome-passed? made)
                           (list (raco copy (cap-for test-seconds) "test" tests))
                           '())))))

;; copy string -> (values outcome real (copy -> (listof outcome)))
;; A Scheme starts so soon that bubblewrap's own time must be taken off.
(define (scheme-trials original script)
  (define (run copy seconds text #:memory? [memory? #f])
    (run-command (confined copy seconds "sh" "-c" text) #:memory? memory?))
  (define overhead (apply min (for/list ([_ 3]) (outcome-seconds (run original 10 "true")))))
  (define (timed copy seconds)
    (define result (run copy seconds script))
    (struct-copy outcome result [seconds (- (outcome-seconds result) overhead)]))
  (define first-run (timed original UNMUTATED-SECONDS))
  (unless (outcome-passed? first-run)
    (raise-user-error (~a "this fails without any mutant:\n" script)))
  (values (run original UNMUTATED-SECONDS script #:memory? #t)
          (outcome-seconds (timed original UNMUTATED-SECONDS))
          (λ (copy) (list (timed copy (cap-for (outcome-seconds first-run)))))))

;; The copies go in `folder`.
(define (measure-cold project folder store #:jobs jobs #:sample size #:seed seed)
  (define mutants (kept-mutants store))
  (define original (make-copy project (build-path folder "original")))
  (define script (scheme-script project store))
  (define-values (sampled test-seconds trial)
    (if script (scheme-trials original script) (racket-trials original mutants store)))
  (progress "unmutated, the tests take ~a s and ~a MB" test-seconds
            (exact-round (outcome-megabytes sampled)))
  (define ((steps-of chosen) copy)
    (replace-file! copy (mutant-path chosen) (mutant-text store chosen))
    (trial copy))
  (define-values (hanging ending) (partition hangs? mutants))
  (define mean
    (mean-side-by-side jobs
                       (λ (chosen) (trial-seconds chosen (call-with-copy original (steps-of chosen))))
                       (spread-sample ending size seed)))
  (progress "~a mutants take ~a s each, and ~a hang" (length ending) (~r mean #:precision 2)
            (length hanging))
  (baseline test-seconds (outcome-megabytes sampled)
            (/ (+ (* (length ending) mean) (* (length hanging) (cap-for test-seconds))) jobs)))
