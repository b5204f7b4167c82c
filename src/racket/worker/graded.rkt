#lang racket/base
;; Runs a student's checks against the solution. Only a check of the student's own can kill: whatever
;; else fails or hangs is passed over.

(require "events.rkt" "project.rkt" "raco.rkt" "setting.rkt" "slots.rkt" "submission.rkt"
         "system.rkt")
(provide (struct-out suite) (struct-out outcome) place-of-check say-check file-name
         run-suite rerun-checks)

(struct suite
  (libraries  ; the solution's modules that it needs, which run first
   tests      ; (PATH MODULE ...) for each of its files, with the modules to run
   assertions ; (PATH . LINE) for each form that checks without a framework
   foreign))  ; the names of the solution's files, less those of its own

;; The number tells apart those that have the same name.
(struct check (file line name number) #:prefab)

;; What a trial has shown. A tick is a turn of a millisecond or more that the scheduler gave to the
;; tests, so neither a busy machine nor a long collection adds any.
(struct outcome
  (status
   failed  ; the checks that count and have failed
   passed  ; each other one that counts -> the sites that it reached
   outside ; the sites that were reached outside any check
   ticks)  ; each check or step, or #f for the rest -> its ticks
  #:prefab)

;; bytes -> bytes
(define (file-name path) (regexp-replace #rx#"^.*/" path #""))

;; check -> string
(define (place-of-check check) (format "~a:~a" (file-name (check-file check)) (check-line check)))

;; symbol check -> void
(define (say-check word check) (say word (check-file check) (place-of-check check)))

;; A check, a step, or what runs around them.
(struct part (check counts? [failed? #:mutable] [ticks #:mutable]))

(define-values (SPARE-TICKS TICK-FACTOR) (values 20 10))

;; (or/c check #f) hash -> natural
;; Under a mutant any part may be the first to need a library, so the ticks of all count too.
(define (cap-of check ticks)
  (apply + SPARE-TICKS (* TICK-FACTOR (hash-ref ticks check 0)) (hash-values ticks)))

;; The student's file that runs, or #f while the solution loads.
(define test-file #f)

;; The state of `random` as the first of the student's checks began.
(define first-state #f)

;; suite (or/c outcome #f) (-> any) -> outcome
;; With an unmutated outcome, only the checks that passed then count, and each part has a cap.
(define (watch suite unmutated work)
  (define-values (status failed passed outside ticks) (values 'survived '() (hash) '() (hash)))
  (define parts (list (part #f #f #f 0)))
  (define broken-off #f)
  (define names (make-hash))
  (define custodian (make-custodian))
  (define (stop) (custodian-shutdown-all custodian))
  (define (reached-sites) (if unmutated '() (take-reached-sites!)))
  (define (fail! how)
    (define now (car parts))
    (when (and (part-counts? now) (not (part-failed? now)))
      (set-part-failed?! now #t)
      (set! failed (cons (part-check now) failed))
      (when (and unmutated (eq? status 'survived)) (set! status how))
      (when (and unmutated (not matrix?)) (stop))))
  (define (enter! file line name own?)
    (hash-update! names name add1 0)
    (define new (check file line name (hash-ref names name)))
    (define counts? (and own? (or (not unmutated) (hash-ref (outcome-passed unmutated) new #f))))
    (set! outside (append (reached-sites) outside))
    (set! parts (cons (part new counts? #f 0) parts)))
  (define (leave! check?)
    (define done (car parts))
    (define sites (if check? (reached-sites) '()))
    (set! parts (cdr parts))
    (when (and (part-counts? done) (not (part-failed? done)))
      (set! passed (hash-set passed (part-check done) sites))))
  (define (start-check! name)
    (define place (regexp-match #px"^(.*):([0-9]+)$" name))
    (define source (and place (string->bytes/utf-8 (cadr place))))
    (define step (part-check (car parts)))
    (when (and test-file (not first-state))
      (set! first-state (pseudo-random-generator->vector (current-pseudo-random-generator))))
    (enter! test-file
            (cond [(and test-file (equal? source (file-name test-file)))
                   (string->number (caddr place))]
                  [else (if step (check-line step) 0)])
            name (and test-file (not (member source (suite-foreign suite))))))
  (define (run-step file line run instead)
    (define check? (member (cons file line) (suite-assertions suite)))
    (enter! (project-name file) line (cons (project-name file) line) check?)
    (begin0 (with-handlers ([(λ (_) #t) (λ (_) (fail! 'killed) (instead))]) (run))
            (leave! check?)))
  (define (on-exit code)
    (when (and (byte? code) (positive? code)) (error 'exit "status ~a" code))
    (when (pair? (cdr parts)) (leave! #t))
    (stop))
  (define (tick!)
    (define now (car parts))
    (set! ticks (hash-update ticks (part-check now) add1 0))
    (set-part-ticks! now (add1 (part-ticks now)))
    (cond [(not unmutated)
           (when (and (= (part-ticks now) SPARE-TICKS) test-file (part-check now))
             (say-check 'running (part-check now)))]
          [(> (part-ticks now) (cap-of (part-check now) (outcome-ticks unmutated)))
           (fail! 'timeout)
           (when (eq? now broken-off) (stop))
           (set! broken-off now)
           (set-part-ticks! now 0)
           (break-thread runner)]))
  (on-step! run-step)
  (listen! (λ (event name)
             (case event
               [(start) (start-check! name)]
               [(end) (leave! #t)]
               [(fail) (fail! 'killed)]
               [(break) (eq? (car parts) broken-off)])))
  (define runner
    (parameterize ([current-custodian custodian]
                   [current-command-line-arguments (vector)]
                   [exit-handler on-exit])
      (thread work)))
  (let wait () (unless (sync/timeout 0.001 runner) (tick!) (wait)))
  (stop)
  (outcome status (reverse failed) passed (append (reached-sites) outside) ticks))

;; suite (or/c outcome #f) -> outcome
;; Runs the solution and the student's files, once in a process. A solution that fails always kills.
(define (run-suite suite unmutated)
  (define loaded? #f)
  (define (run module file)
    (parameterize ([current-directory (folder-of file)]) (dynamic-require module 0)))
  (define (run-all)
    (for ([library (in-list (suite-libraries suite))]) (run library library))
    (forget-queued-checks!)
    (set! loaded? #t)
    (for* ([test (in-list (suite-tests suite))] [entry (in-list (cdr test))])
      (set! test-file (project-name (car test)))
      (run entry (car test))))
  (note-testing)
  (seed-randomness!)
  (define found (watch suite unmutated run-all))
  (if loaded? found (struct-copy outcome found [status 'killed])))

;; suite outcome -> outcome
;; Runs the `check-expect`s again, after the suite.
(define (rerun-checks suite unmutated)
  (vector->pseudo-random-generator! (current-pseudo-random-generator) first-state)
  (watch suite unmutated run-queued-checks!))
