#lang racket/base
;; Running one test file as `raco test` would, in a process that ends with it.

(require "observer.rkt" "profile.rkt" "project.rkt" "setting.rkt" "steps.rkt" "switch.rkt"
         "system.rkt")
(provide (struct-out test-file) prepare-test-files run-test-file fail-test-file measure-test-file
         status->code code->status say-reached)

(struct test-file (number name path entries))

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

;; ---- Frameworks

(define ADAPTERS '((rackunit/log . "rackunit.rkt")
                   (raco/testing . "raco-testing.rkt")
                   (test-engine/test-engine . "test-engine.rkt")))

(define adapters
  (for/list ([entry (in-list ADAPTERS)])
    (define library (with-handlers ([exn:fail? (λ (_) #f)])
                      (module-path-index-resolve (module-path-index-join (car entry) #f))))
    (cons library (module-path-index-join
                   (cdr entry) (variable-reference->module-path-index (#%variable-reference))))))

;; -> (listof framework)
;; Those that the project has loaded so far.
(define (frameworks)
  (for/list ([entry (in-list adapters)] #:when (and (car entry) (module-declared? (car entry) #f)))
    (dynamic-require (cdr entry) 'adapter)))

;; -> (listof test-file)
;; Declares the tests and all that they require, and starts the libraries among that.
(define (prepare-test-files)
  (define files
    (for/list ([name (in-list tests)] [number (in-naturals)])
      (define path (project-path name))
      (test-file number name path (parameterize ([current-directory (folder-of path)])
                                    (entry-points path)))))
  (instantiate-libraries! (apply append (map test-file-entries files)))
  (for* ([framework (in-list (frameworks))] [file (in-list files)])
    ((framework-prepare framework) (test-file-path file)))
  files)

;; path -> path
(define (folder-of path)
  (define-values (folder _name _must-be-folder?) (split-path path))
  folder)

;; test-file -> void
(define (require-tests file)
  (define path (test-file-path file))
  (for ([framework (in-list (frameworks))])
    ((framework-before-file framework)))
  (for ([entry (in-list (test-file-entries file))])
    (when (and (pair? entry) (member path (imports-of entry zero?)))
      (dynamic-require path #f)
      (for ([framework (in-list (frameworks))])
        ((framework-before-tests framework) path)))
    (dynamic-require (if (pair? entry) (cons 'submod entry) entry) 0))
  ((executable-yield-handler) 0))

;; ---- Running

;; test-file observer (-> any) -> none
;; `steps` is told of each test.
(define (run file steps on-pass)
  (define status 'survived)
  (define running #f)
  (define killers (make-hash))
  (define (end) (end-process (status->code status)))
  (define (detect! how name)
    (when (eq? status 'survived)
      (set! status how))
    ;; A suite's failures are logged once more when it ends.
    (define killer (or running name (and (hash-empty? killers) OUTSIDE-TESTS)))
    (when killer
      (hash-ref! killers killer (λ () (say 'killer (test-file-name file) killer))))
    (unless matrix? (end)))
  (define finished? #f)
  (define custodian (make-custodian))
  (define (leave code)
    (set! finished? (not (and (byte? code) (positive? code))))
    (plumber-flush-all (current-plumber))
    (custodian-shutdown-all custodian))
  (current-observer
   (struct-copy observer steps
                [on-start (λ (name) ((observer-on-start steps) name) (set! running name))]
                [on-failure (λ (name) (detect! 'killed name))]
                [on-end (λ (name) (set! running #f) ((observer-on-end steps) name))]))
  (define runner
    (parameterize ([current-directory (folder-of (test-file-path file))]
                   [current-command-line-arguments (vector)]
                   [current-custodian custodian]
                   [exit-handler leave])
      (thread (λ () (require-tests file) (leave 0)))))
  ;; For a matrix, a test that hangs is broken off, so that those after it have their turn.
  (let wait ([hung #f])
    (unless (await runner)
      (define test running)
      (eprintf "sxmut: out of steps\n")
      (detect! 'timeout OUTSIDE-TESTS)
      (when (or (not test) (equal? test hung)) (end))
      ((observer-on-start steps) test)
      (break-thread runner)
      (wait test)))
  (for ([framework (in-list (frameworks))])
    ((framework-after-file framework)))
  (unless finished?
    (detect! 'killed OUTSIDE-TESTS))
  (when (eq? status 'survived)
    (on-pass))
  (end))

;; test-file (or/c profile #f) -> none
;; With no profile there is no budget.
(define (run-test-file file profile)
  (define (budget! test)
    (start-budget! (and profile (budget-for (cost-of profile test) (profile-total profile)))))
  (budget! #f)
  (run file (observer budget! void (λ (_) (budget! #f))) void))

;; test-file string -> none
;; The file needs a module that the mutant has kept from compiling.
(define (fail-test-file file message)
  (eprintf "~a\n" message)
  (say 'killer (test-file-name file) OUTSIDE-TESTS)
  (end-process (status->code 'killed)))

;; -> (values ((or/c string #f) -> void) (-> (listof segment)))
;; Functions to end a segment, and to give those that have ended.
(define (make-stopwatch)
  (define segments '())
  (define start (slices-so-far))
  (define (end-segment! test)
    (define spent (max 0 (- (slices-so-far) start)))
    (set! segments (cons (segment test (take-reached-sites!) spent) segments))
    (set! start (slices-so-far)))
  (values end-segment! (λ () (reverse segments))))

;; path -> any
(define (exists? path) (file-or-directory-type path))

;; test-file -> none
;; Runs it unmutated, and saves its record.
(define (measure-test-file file)
  (define-values (end-segment! segments) (make-stopwatch))
  (define accesses (make-hash))
  (define (paths-of access)
    (for/list ([entry (in-hash-keys accesses)] #:when (eq? (car entry) access)) (cdr entry)))
  (define (save!)
    (end-segment! #f)
    (define used (append (list (test-file-path file)) (paths-of 'requires) (paths-of 'reads)))
    (define found
      (record (map project-name (files-needed-by used))
              (map project-name (map real-path (paths-of 'reads)))
              (and (ormap lasting? (paths-of 'writes)) #t)
              (or (pair? (paths-of 'executes)) (ever-threaded?))
              (segments)))
    (save-record! (test-file-number file) found)
    (say-reached file (profile-tests (make-profile found))))
  (define existed (make-hash))
  (define (lasting? path) (or (path-within root path) (hash-ref existed path) (exists? path)))
  (current-file-watcher (λ (access path)
                          (when (eq? access 'writes)
                            (hash-ref! existed path (λ () (exists? path))))
                          (hash-set! accesses (cons access path) #t)))
  (run file (observer (λ (_) (end-segment! #f)) void end-segment!) save!))
