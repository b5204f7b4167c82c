#lang racket/base
;; Running one test file as `raco test` would, in a process that ends with it.

(require "clock.rkt" "compare.rkt" "events.rkt" "loops.rkt" "profile.rkt" "project.rkt" "raco.rkt"
         "setting.rkt" "switch.rkt" "system.rkt")
(provide (struct-out test-file) prepare-test-files run-test-file fail-test-file measure-test-file
         compare-test-file try-test-file status->code code->status say-reached)

;; `seconds` is its timeout from info.rkt, or 0.
(struct test-file (number name path arguments seconds entries))

(define OUTSIDE-TESTS "(top level)")

;; A process tells its status by its exit code.
(define STATUSES '(survived killed timeout compile-error declined))

;; symbol -> byte
(define (status->code status) (- (length STATUSES) (length (memq status STATUSES))))

;; (or/c byte #f) -> symbol
(define (code->status code)
  (cond [(not code) 'declined]
        [(< code (length STATUSES)) (list-ref STATUSES code)]
        [else 'killed]))

;; test-file (listof string) -> void
(define (say-reached file names)
  (for ([name (in-list (if (null? names) (list OUTSIDE-TESTS) names))])
    (say 'reached (test-file-name file) name)))

;; path -> path
(define (folder-of path)
  (define-values (folder _name _must-be-folder?) (split-path path))
  folder)

;; -> (listof test-file)
;; Declares the tests and all that they require, and starts the libraries among that. A library may
;; read the command line as it starts, so it waits if any test has arguments.
(define (prepare-test-files)
  (define files
    (for*/list ([(test number) (in-indexed tests)]
                [path (in-value (project-path (car test)))]
                [entries (in-value (parameterize ([current-directory (folder-of path)])
                                     (entry-points path)))]
                #:unless (and (caddr test) (member path entries)))
      (test-file number (car test) path (list->vector (map bytes->string/utf-8 (cdddr test)))
                 (cadr test) entries)))
  (when (andmap (λ (test) (null? (cdddr test))) tests)
    (parameterize ([current-command-line-arguments (vector)])
      (instantiate-libraries! (apply append (map test-file-entries files)))))
  files)

;; ---- Running

;; custodian custodian -> natural
(define (threads-under custodian above)
  (for/sum ([item (in-list (custodian-managed-list custodian above))])
    (cond [(custodian? item) (threads-under item above)] [(thread? item) 1] [else 0])))

;; test-file (-> any) (-> any) -> thread
;; `on-finish` is called if the tests come to their end, or exit with 0, and `on-endless` if they
;; are proved never to.
(define (start-tests file on-finish on-endless)
  (define-values (above custodian) (values (current-custodian) (make-custodian)))
  (set-box! on-repeat (λ ()
                        (when (and (= (threads-under custodian above) 1) (not (ever-threaded?)))
                          (on-endless))))
  (define (leave code)
    (plumber-flush-all (current-plumber))
    (unless (and (byte? code) (positive? code))
      (on-finish))
    (custodian-shutdown-all custodian))
  (note-testing)
  (seed-randomness!)
  (parameterize ([current-directory (folder-of (test-file-path file))]
                 [current-command-line-arguments (test-file-arguments file)]
                 [current-custodian custodian]
                 [exit-handler leave])
    (thread (λ ()
              (for ([entry (in-list (test-file-entries file))])
                (dynamic-require entry 0))
              ((executable-yield-handler) 0)
              (leave 0)))))

;; test-file ((or/c string #f) -> real) symbol ((or/c string #f) -> any) (-> any) -> none
;; `cap` gives the seconds for a test, or for what runs between two, and `overdue` is the status past
;; those. `end-segment!` is told of the end of each. Without a matrix, the first failure ends the
;; trial, as soon as the framework has had a moment to show it.
(define (run file cap overdue end-segment! on-pass [on-killer void])
  (define status 'survived)
  (define running (box #f)) ; Each segment has a box of its own.
  (define killers (make-hash))
  (define-values (finished? broken-off endless) (values #f #f #f))
  (define (end) (end-process (status->code status)))
  (define (decided?) (not (or matrix? (eq? status 'survived))))
  (define (end-early) (show-failed-checks) (end))
  (define (detect! how)
    (when (eq? status 'survived)
      (set! status how))
    ;; A suite's failures are logged once more when it ends.
    (define killer (or (unbox running) (and (hash-empty? killers) OUTSIDE-TESTS)))
    (when killer
      (on-killer killer)
      (hash-ref! killers killer (λ () (say 'killer (test-file-name file) killer)))))
  (define (enter! test)
    (end-segment! (unbox running))
    (set! running (box test)))
  (listen! (λ (event name)
             (case event
               [(start) (if (decided?) (end-early) (enter! name))]
               [(end) (enter! #f)]
               [(fail) (unless (decided?) (detect! 'killed))]
               [(break) (eq? running broken-off)])))
  (define runner (start-tests file (λ () (set! finished? #t)) (λ () (set! endless running))))
  (define (overdue? segment seconds all-seconds)
    (or (decided?) (eq? segment endless) (> seconds (cap (unbox segment)))
        (< 0 (test-file-seconds file) all-seconds)))
  ;; For a matrix, a test that hangs is broken off, so that those after it have their turn.
  (let wait ()
    (unless (await runner (λ () running) overdue?)
      (when (decided?) (end-early))
      (when (eq? overdue 'declined) (end-process (status->code 'declined)))
      (eprintf "sxmut: ~a\n" (if (eq? running endless) "a loop repeats its state" "out of time"))
      (detect! overdue)
      (when (or (not matrix?) (not (unbox running)) (eq? running broken-off)) (end))
      (set! broken-off running)
      (say 'testing (process-id)) ; The caps start afresh.
      (break-thread runner)
      (wait)))
  (when (and (eq? status 'survived) (or (not finished?) (logged-failure?)))
    (detect! 'killed))
  (when (eq? status 'survived)
    (on-pass))
  (end))

;; test-file (or/c profile #f) (or/c 'capped 'switched #f) -> none
;; Code with switches is slower than the mutant itself, so it only gives up on a slow test, and
;; leaves the verdict to a trial that compiles the mutant.
(define (run-test-file file profile mode)
  (define (cap test)
    (if (and profile mode)
        (+ (if (eq? mode 'switched) 0.1 1) (* 5 (cost-of profile test)))
        +inf.0))
  (run file cap (if (eq? mode 'switched) 'declined 'timeout) void void))

;; test-file (string -> any) (string -> byte) -> none
;; Only the tests that are new have a cap of their own. The first failure gives the exit code.
(define (try-test-file file new? code-of)
  (run file (λ (test) (if (and test (new? test)) 1.5 +inf.0)) 'timeout void void
       (λ (killer) (end-process (code-of killer)))))

;; test-file profile natural natural natural -> none
;; Runs it with a switch on, and names the tests in which the region's value is not the original's.
(define (compare-test-file file profile site mutant region)
  (define take-finding! (start-comparing site mutant region))
  (define incomparable? #f)
  (define (end-segment! test)
    (case (take-finding!)
      [(differs) (say 'differs (test-file-name file) (or test OUTSIDE-TESTS))]
      [(incomparable) (set! incomparable? #t)]))
  (run file (λ (test) (+ 0.1 (* 10 (cost-of profile test)))) 'declined end-segment!
       (λ ()
         (end-segment! #f)
         (when incomparable? (end-process (status->code 'declined))))))

;; test-file string -> none
;; The file needs a module that the mutant has kept from compiling.
(define (fail-test-file file message)
  (eprintf "~a\n" message)
  (say 'killer (test-file-name file) OUTSIDE-TESTS)
  (end-process (status->code 'killed)))

;; ---- Measuring

;; -> (values ((or/c string #f) -> void) (-> (listof segment)))
;; Functions to end a segment, and to give those that have ended.
(define (make-stopwatch)
  (define segments '())
  (define start (now))
  (define (end-segment! test)
    (define spent (max 0 (- (now) start)))
    (set! segments (cons (segment test (take-reached-sites!) spent) segments))
    (set! start (now)))
  (values end-segment! (λ () (reverse segments))))

;; path -> any
(define (exists? path) (file-or-directory-type path))

;; test-file (or/c profile #f) -> none
;; Runs it unmutated. It saves its record the first time, and later names the tests that differ.
(define (measure-test-file file earlier)
  (define-values (end-segment! segments) (make-stopwatch))
  (define accesses (make-hash))
  (define (paths-of access)
    (for/list ([entry (in-hash-keys accesses)] #:when (eq? (car entry) access)) (cdr entry)))
  (define (save!)
    (define own (list (test-file-path file)))
    (define used (files-needed-by (append own (paths-of 'requires) (paths-of 'reads))))
    ;; A module that is declared already is not opened again, so the supervisor cannot see it used.
    (unless (null? (remove* (files-needed-by own) (paths-of 'requires)))
      (for-each note-input used))
    (define found
      (record (map project-name used)
              (map project-name (map real-path (paths-of 'reads)))
              (and (ormap lasting? (paths-of 'writes)) #t)
              (or (pair? (paths-of 'executes)) (ever-threaded?))
              (segments)))
    (save-record! (test-file-number file) found)
    (when (pair? (paths-of 'draws))
      (say 'unsteady (test-file-name file) OUTSIDE-TESTS))
    (say-reached file (profile-tests (make-profile found))))
  (define (compare)
    (define segment (first-difference (record-segments (profile-record earlier)) (segments)))
    (when segment
      (say 'unsteady (test-file-name file) (or (segment-test segment) OUTSIDE-TESTS))))
  (define existed (make-hash))
  (define (lasting? path) (or (path-within root path) (hash-ref existed path) (exists? path)))
  (current-file-watcher (λ (access path)
                          (when (eq? access 'writes)
                            (hash-ref! existed path (λ () (exists? path))))
                          (hash-set! accesses (cons access path) #t)))
  (run file (λ (_) +inf.0) 'timeout end-segment!
       (λ () (end-segment! #f) (if earlier (compare) (save!)))))
