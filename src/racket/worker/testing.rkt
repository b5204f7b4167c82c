#lang racket/base
;; Running one test file as `raco test` would, in a process that ends with it.

(require "observer.rkt" "profile.rkt" "project.rkt" "setting.rkt" "switch.rkt" "system.rkt")
(provide (struct-out test-file) prepare-test-files run-test-file measure-test-file
         status->code code->status OUTSIDE-TESTS)

(struct test-file (number name path entries))

(define OUTSIDE-TESTS "(top level)")

;; A process tells its status by its exit code.
(define STATUSES '(survived killed timeout compile-error pending))

;; symbol -> byte
(define (status->code status) (- (length STATUSES) (length (memq status STATUSES))))

;; (or/c byte #f) -> symbol
(define (code->status code)
  (cond [(not code) 'pending]
        [(< code (length STATUSES)) (list-ref STATUSES code)]
        [else 'killed]))

;; ---- Frameworks

(define ADAPTERS '((rackunit/log . "rackunit.rkt") (test-engine/test-engine . "test-engine.rkt")))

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
  (frameworks)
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

;; ---- Steps

;; Racket counts procedure calls and turns of loops, in libraries too, and gives a thread 100,000 of
;; them in each time slice. So slices measure work the same way on any machine, and at no cost.
(define statistics (make-vector 5 0))

;; -> natural
(define (slices-so-far)
  (vector-set-performance-stats! statistics)
  (vector-ref statistics 4))

(define PAUSE-SECONDS 0.004)

;; thread (or/c natural #f) -> (or/c natural #f)
;; Waits for the thread, and gives the slices that it took; or #f once it is past the budget.
(define (await thread budget)
  (let wait ([start (slices-so-far)])
    (define ended? (sync/timeout (and budget PAUSE-SECONDS) thread))
    (define used (- (slices-so-far) start))
    (cond [ended? used]
          [(> used budget) #f]
          [else (wait (+ start 2))]))) ; this thread's own turn, and the other's return

;; ---- Running

;; test-file (or/c natural #f) observer (natural -> any) -> none
;; `steps` is told of each test. `on-pass` is given the slices that the file took.
(define (run file budget steps on-pass)
  (define status 'survived)
  (define running #f)
  (define killers (make-hash))
  (define (end) (end-process (status->code status)))
  (define (detect! how name)
    (when (eq? status 'survived)
      (set! status how))
    ;; A suite's failures are logged once more when it ends.
    (define killer (or name running (and (hash-empty? killers) OUTSIDE-TESTS)))
    (when killer
      (hash-ref! killers killer (λ () (say 'killer (test-file-name file) killer))))
    (unless matrix? (end)))
  (define watcher
    (observer (λ (name) ((observer-on-start steps) name) (set! running name))
              (λ (name) (detect! 'killed name))
              (λ (name) (set! running #f) ((observer-on-end steps) name))))
  (define finished? #f)
  (define custodian (make-custodian))
  (define (leave code)
    (set! finished? (not (and (byte? code) (positive? code))))
    (plumber-flush-all (current-plumber))
    (custodian-shutdown-all custodian))
  (current-observer watcher)
  (define runner
    (parameterize ([current-directory (folder-of (test-file-path file))]
                   [current-command-line-arguments (vector)]
                   [current-custodian custodian]
                   [exit-handler leave])
      (thread (λ () (require-tests file) (leave 0)))))
  ;; For a matrix, a test that hangs is broken off, so that those after it have their turn.
  (define slices
    (let wait ([hung #f])
      (or (await runner budget)
          (let ([test running])
            (eprintf "sxmut: out of steps\n")
            (detect! 'timeout #f)
            (when (equal? test hung) (end))
            (break-thread runner)
            (wait test)))))
  (for ([framework (in-list (frameworks))])
    ((framework-after-file framework)))
  (unless finished?
    (detect! 'killed (or running OUTSIDE-TESTS)))
  (when (eq? status 'survived)
    (on-pass slices))
  (end))

;; test-file (or/c natural #f) -> none
(define (run-test-file file budget)
  (run file budget (observer void void void) void))

;; test-file -> none
;; Runs it unmutated, and saves its profile.
(define (measure-test-file file)
  (define stretches '())
  (define (end-stretch! test)
    (define sites (take-reached-sites!))
    (when (or test (pair? sites))
      (set! stretches (cons (cons test sites) stretches))))
  (define deeds (make-hash))
  (define (paths-of deed)
    (for/list ([entry (in-hash-keys deeds)] #:when (eq? (car entry) deed)) (cdr entry)))
  (define (save! slices)
    (end-stretch! #f)
    (for ([stretch (in-list (reverse stretches))] #:when (car stretch))
      (say 'reached (test-file-name file) (car stretch)))
    (define hidden? (or (pair? (paths-of 'executes)) (ever-threaded?)))
    (save-profile! (test-file-number file)
                   (profile slices
                            (map (λ (path) (path-within top path))
                                 (files-needed-by (cons (test-file-path file) (paths-of 'reads))))
                            (ormap (λ (path) (and (path-within root path) #t)) (paths-of 'writes))
                            hidden?
                            (reverse stretches))))
  (current-witness (λ (deed path) (hash-set! deeds (cons deed path) #t)))
  (run file #f (observer (λ (_) (end-stretch! #f)) void end-stretch!) save!))
