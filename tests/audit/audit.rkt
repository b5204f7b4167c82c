#lang racket
;; Judges a seeded sample of a finished run again, with a cold `raco test` or a Scheme's own command in
;; bubblewrap, and prints each disagreement. It shares no code with sxmut: it only reads the
;; run's database.
;;
;; `make audit` takes PROJECT; SAMPLE and SEED, which choose the sample; FROM, the output folder; and
;; TESTS, which `raco test` gets in place of `.`. A Scheme project runs the shell script in its file
;; `test-command`, or else each test file as the run did, and there a compile error counts as a failure.

(require db racket/runtime-path "copies.rkt" "scheme-tests.rkt" "stored-run.rkt")

(define-runtime-path compiles "module-compiles.rkt")

(define-values (sample-size seed results) (values 100 0 "sxmut.out"))

(define-values (project targets)
  (command-line
   #:once-each
   ["--sample" count "How many mutants to judge" (set! sample-size (string->number count))]
   ["--seed" number "Which sample to draw" (set! seed (string->number number))]
   ["--from" folder "The run's output folder" (set! results folder)]
   #:args (folder . tests) (values (normalize-path folder) (if (null? tests) '(".") tests))))

;; ---- The run

(define store (open-run (path->complete-path results project)))

;; -> (listof mutant)
(define (sample)
  (for ([(path text) (in-query store "SELECT path, text FROM files")]
        #:unless (equal? text (file->bytes (build-path project path))))
    (raise-user-error 'audit "~a has changed since the run" path))
  (define all (kept-mutants store))
  (when (or (null? all) (ormap (λ (next) (equal? (mutant-status next) "pending")) all))
    (raise-user-error 'audit "the run has no verdicts, or is not finished"))
  (random-seed seed)
  (take (shuffle all) (min sample-size (length all))))

;; mutant -> (or/c string #f)
(define (killing-file chosen)
  (query-maybe-value
   store (~a "SELECT tests.file FROM mutants JOIN verdicts USING (id), json_each(killed_by)"
             " JOIN tests ON test = value WHERE mutants.file = ? AND number = ? AND tests.file != ''"
             " LIMIT 1")
   (mutant-file chosen) (mutant-index chosen)))

;; ---- Cold trials

;; copy real [(listof string)] -> boolean
(define (tests-pass? copy seconds [tests targets])
  (apply passes-in? copy seconds "raco" "test" "--make" tests))

;; copy -> real
(define (unmutated-seconds copy)
  (define-values (start log) (values (current-inexact-milliseconds) (open-output-string)))
  (unless (parameterize ([current-output-port log] [current-error-port log]) (tests-pass? copy 3600))
    (raise-user-error 'audit "`raco test` fails without any mutant:\n~a" (get-output-string log)))
  (/ (- (current-inexact-milliseconds) start) 1000))

;; copy -> real
;; Compiles the copy, and gives a mutant's seconds: the documented cap, and time to compile.
(define (prepare! copy)
  (define with-compiling (unmutated-seconds copy))
  (+ with-compiling (* 4 (unmutated-seconds copy)) 2))

;; mutant bytes (or/c string #f) copy real -> string
;; A file that passes alone without the mutant is tried first, as its failure spares the rest.
(define (cold-class chosen text first original seconds)
  (define (fails? . tests)
    (call-with-copy
     original
     (λ (copy)
       (replace-file! copy (mutant-path chosen) text)
       (and (not (tests-pass? copy seconds tests))
            (if (passes-in? copy seconds "racket" compiles (mutant-path chosen))
                "detected"
                "compile-error")))))
  (or (and first (fails? first)) (apply fails? targets) "undetected"))

;; copy -> (mutant -> (-> string))
;; Only the outer procedure may use the database.
(define (racket-judge original)
  (define seconds (prepare! original))
  (define known (make-hash))
  (define (passes-alone? file)
    (hash-ref! known file
               (λ () (call-with-copy original (λ (copy) (tests-pass? copy seconds (list file)))))))
  (λ (chosen)
    (define text (mutant-text store chosen))
    (define killer (and (equal? targets '(".")) (killing-file chosen)))
    (λ () (cold-class chosen text (and killer (passes-alone? killer) killer) original seconds))))

;; copy string -> (mutant -> (-> string))
;; Nothing is built beforehand, so no stale code can hide a mutant. A script cannot tell a mutant that
;; does not compile from one that it detects.
(define (scheme-judge original script)
  (define start (current-inexact-milliseconds))
  (define passes? (call-with-copy original (λ (copy) (script-judge copy script))))
  (define seconds (+ 2 (* 5 (/ (- (current-inexact-milliseconds) start) 1000))))
  (λ (chosen)
    (define text (mutant-text store chosen))
    (define (class-in copy)
      (replace-file! copy (mutant-path chosen) text)
      (cond [(passes? copy seconds) "undetected"]
            [(equal? (mutant-status chosen) "compile-error") "compile-error"]
            [else "detected"]))
    (λ () (call-with-copy original class-in))))

;; (listof mutant) path -> natural
(define (count-disagreements mutants scratch)
  (define original (make-copy project (build-path scratch "original")))
  (define script (scheme-script project store))
  (define judge (if script (scheme-judge original script) (racket-judge original)))
  (define processors (make-semaphore (processor-count)))
  (define trials
    (for/list ([trial (map judge mutants)]) (delay/thread (call-with-semaphore processors trial))))
  (for/sum ([chosen mutants] [trial trials]
            #:unless (equal? (force trial) (class-of (mutant-status chosen))))
    (printf "~a #~a: ~a in the run, but ~a by ~a\n"
            (mutant-path chosen) (mutant-index chosen) (mutant-status chosen) (force trial)
            (if script "the project's command" "`raco test`"))
    (flush-output)
    1))

(define mutants (sample))
(define scratch (make-temporary-directory))
(define disagreements
  (dynamic-wind void
                (λ () (count-disagreements mutants scratch))
                (λ () (delete-directory/files scratch))))
(printf "~a of ~a verdicts agree\n" (- (length mutants) disagreements) (length mutants))
(exit (if (zero? disagreements) 0 1))
