#lang racket/base
;; Running one test file as `raco test` would, in a process that ends with it.

(require "accesses.rkt" "clock.rkt" "events.rkt" "project.rkt" "raco.rkt" "setting.rkt" "system.rkt")
(provide (struct-out test-file) (struct-out policy) OUTSIDE-TESTS prepare-test-files run-test-file
         change-policy! fail-test-file try-test-file status->code code->status say-reached)

;; `seconds` is its timeout from info.rkt, or 0.
(struct test-file (number name path arguments seconds entries))

(define OUTSIDE-TESTS "(top level)")

;; A process tells its status by its exit code.
(define STATUSES '(survived killed timeout compile-error declined no-coverage))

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

;; natural list boolean -> (or/c test-file #f)
;; Declares a test file and all that it requires.
(define (prepare number test tentative?)
  (define path (project-path (car test)))
  (define entries
    (with-handlers ([(λ (_) tentative?) (λ (_) #f)])
      (parameterize ([current-directory (folder-of path)]) (entry-points path))))
  (and entries (not (and (caddr test) (member path entries)))
       (test-file number (car test) path (list->vector (map bytes->string/utf-8 (cdddr test)))
                  (cadr test) entries)))

;; -> (values (listof test-file) boolean)
;; Also tells whether they are tentative. Each worker starts elsewhere in the list, so that they build
;; different modules. A library may read the command line as it starts, so it waits if any test has
;; arguments.
(define (prepare-test-files)
  (define-values (tests first-test tentative?) (read-tests))
  (define numbered (for/list ([(test number) (in-indexed tests)]) (cons number test)))
  (define (turn entry) (modulo (- (car entry) first-test) (length tests)))
  (define files
    (sort (filter values (for/list ([entry (in-list (sort numbered < #:key turn))])
                           (prepare (car entry) (cdr entry) tentative?)))
          < #:key test-file-number))
  (when (and (not tentative?) (andmap (λ (test) (null? (cdddr test))) tests))
    (parameterize ([current-command-line-arguments (vector)])
      (instantiate-libraries! (apply append (map test-file-entries files)))))
  (for ([file (in-list files)]) ; This is kept, or each trial would work it out.
    (files-needed-by (list (test-file-path file))))
  (values files tentative?))

;; ---- Running

;; What a trial does beside running the tests. A segment is a test, or with #f what runs between two.
(struct policy
  (cap          ; (or/c string #f) -> real, gives the seconds for a segment
   overdue      ; the status past those
   end-segment! ; (or/c string #f) -> any
   on-pass      ; boolean -> any, is told whether a framework has sent events
   on-killer))  ; string -> any

;; test-file (-> any) -> thread
;; `on-finish` is called if the tests come to their end, or exit with 0.
(define (start-tests file on-finish)
  (define custodian (make-custodian))
  (define (leave code)
    (plumber-flush-all (current-plumber))
    (unless (and (byte? code) (positive? code))
      (on-finish))
    (custodian-shutdown-all custodian))
  (note-testing)
  (seed-randomness!)
  (parameterize ([current-directory (folder-of (test-file-path file))]
                 [current-command-line-arguments (test-file-arguments file)]
                 [current-file-watcher (recording (current-file-watcher))]
                 [current-compile (with-built-code (current-compile))]
                 [current-custodian custodian]
                 [exit-handler leave])
    (thread (λ ()
              (for ([entry (in-list (test-file-entries file))])
                (dynamic-require entry 0))
              ((executable-yield-handler) 0)
              (leave 0)))))

(define LONG-SECONDS 0.1) ; sxmut hears of a segment that lasts so long, in case it must end it.

(define active #f)
(define running (box #f)) ; Each segment has a box of its own.

;; policy -> void
;; The cap of the segment in hand starts afresh.
(define (change-policy! policy)
  (set! active policy)
  (set! running (box (unbox running))))

;; test-file policy -> none
;; Without a matrix, the first failure ends the trial, as soon as the framework has had a moment to
;; show it.
(define (run-test-file file policy)
  (define status 'survived)
  (define killers (make-hash))
  (define-values (finished? heard? broken-off) (values #f #f #f))
  (define (end)
    (say-trace (test-file-name file) (test-file-path file))
    (end-process (status->code status)))
  (define (decided?) (not (or matrix? (eq? status 'survived))))
  (define (end-early) (show-failed-checks) (end))
  (define (detect! how)
    (when (eq? status 'survived)
      (set! status how))
    ;; A suite's failures are logged once more when it ends.
    (define killer (or (unbox running) (and (hash-empty? killers) OUTSIDE-TESTS)))
    (when killer
      ((policy-on-killer active) killer)
      (hash-ref! killers killer (λ () (say 'killer (test-file-name file) killer)))))
  (define (enter! test)
    ((policy-end-segment! active) (unbox running))
    (set! running (box test)))
  (change-policy! policy)
  (listen! (λ (event name)
             (set! heard? #t)
             (case event
               [(start) (if (decided?) (end-early) (enter! name))]
               [(end) (enter! #f)]
               [(fail) (unless (decided?) (detect! 'killed))]
               [(break) (eq? running broken-off)])))
  (define runner (start-tests file (λ () (set! finished? #t))))
  (define told #f)
  (define (overdue? segment seconds all-seconds)
    (when (and (> seconds LONG-SECONDS) (not (eq? told segment)))
      (set! told segment)
      (say 'running (test-file-name file) (or (unbox segment) OUTSIDE-TESTS)))
    (or (decided?) (> seconds ((policy-cap active) (unbox segment)))
        (< 0 (test-file-seconds file) all-seconds)))
  ;; For a matrix, a test that hangs is broken off, so that those after it have their turn.
  (let wait ()
    (unless (await runner (λ () running) overdue?)
      (when (decided?) (end-early))
      (when (eq? (policy-overdue active) 'declined) (end-process (status->code 'declined)))
      (eprintf "sxmut: out of time\n")
      (detect! (policy-overdue active))
      (when (or (not matrix?) (not (unbox running)) (eq? running broken-off)) (end))
      (set! broken-off running)
      (say 'testing (process-id)) ; The caps start afresh.
      (break-thread runner)
      (wait)))
  (when (and (eq? status 'survived) (or (not finished?) (logged-failure?)))
    (detect! 'killed))
  (when (eq? status 'survived)
    ((policy-on-pass active) heard?))
  (end))

;; test-file (string -> any) (string -> byte) -> none
;; Only the tests that are new have a cap of their own. The first failure gives the exit code.
(define (try-test-file file new? code-of)
  (run-test-file file (policy (λ (test) (if (and test (new? test)) 1.5 +inf.0)) 'timeout void void
                              (λ (killer) (end-process (code-of killer))))))

;; test-file string -> none
;; The file needs a module that the mutant has kept from compiling.
(define (fail-test-file file message)
  (eprintf "~a\n" message)
  (say 'killer (test-file-name file) OUTSIDE-TESTS)
  (end-process (status->code 'killed)))
