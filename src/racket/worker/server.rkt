#lang racket/base
;; The worker: builds the project once, and then forks for each trial. src/racket/worker.h has the
;; requests and the replies.

(require "build.rkt" "measure.rkt" "placements.rkt" "plan.rkt" "profile.rkt"
         "project.rkt" "raco.rkt" "schemata.rkt" "setting.rkt" "stale.rkt" "system.rkt"
         "testing.rkt" "trial.rkt")

;; (-> any) (-> none) -> any
(define (unless-raising thunk on-failure)
  (with-handlers ([(λ (_) #t) (λ (raised)
                                (eprintf "~a\n" (if (exn? raised) (exn-message raised) raised))
                                (on-failure))])
    (thunk)))

;; ---- Requests

;; (listof job) -> symbol
;; All the files are under one set of caps, from which a mutant's are derived.
(define (try-unchanged jobs)
  (begin0 (in-child (λ () (status->code (measure-jobs jobs))))
          (when (unbox broken-build)
            (say 'note (format "some switches break the build of ~a" (unbox broken-build))))))

;; (listof job) bytes -> symbol
;; A file that shows no test for long, by the size of what it may load, is left to a runner that can
;; tell why.
(define (try-possible jobs name)
  (define-values (SPARE-SECONDS BYTES-A-SECOND) (values 10 1000))
  (define job (findf (λ (job) (equal? (test-file-name (job-file job)) name)) jobs))
  (define (on-pass heard?) (when heard? (say 'events)))
  (define (silent-seconds)
    (define files (filter file-exists? (files-needed-by (list (test-file-path (job-file job))))))
    (+ SPARE-SECONDS (/ (apply + (map file-size files)) BYTES-A-SECOND)))
  (if job
      (in-child (λ ()
                  (define seconds (silent-seconds))
                  (run-test-file (job-file job)
                                 (policy (λ (test) (if test +inf.0 seconds)) 'declined void
                                         on-pass void))))
      'declined))

;; string -> void
(define (report-compile-error message)
  (say 'reason (first-line message))
  (eprintf "~a\n" message))

;; path path string -> void
;; A file has failed to compile with this message. Ends the trial if the changed module is at fault.
(define (check-compiles! changed culprit message)
  (define error (compile-error-of changed culprit message))
  (when error
    (report-compile-error error)
    (end-process (status->code 'compile-error))))

;; path -> void
;; A test may load the changed file late.
(define (watch-late-loading! changed)
  (define declare (current-declarer))
  (current-declarer
   (λ (file)
     (with-handlers ([(λ (raised) (and (exn:fail? raised) (equal? file changed)))
                      (λ (error)
                        (check-compiles! changed file (exn-message error))
                        (raise error))])
       (declare file)))))

;; bytes -> bytes
(define (real-name name) (project-name (real-path (project-path name))))

;; (listof job) bytes (or/c natural #f) boolean boolean (or/c bytes #f) -> byte
;; Each test file compiles only what it needs, and those that need least come first.
(define (run-changed jobs name mutant local? capped? first)
  (define changed (project-path name))
  (define checked #f)
  (define (compile! files)
    (say 'compiling (process-id))
    (note-compiling)
    (define broken (refresh! files))
    (when (and broken (not checked))
      (set! checked #t)
      (check-compiles! changed (car broken) (cdr broken))))
  (define (needs job) (files-for job (declared-files)))
  (define (run job)
    (compile! (needs job))
    (define failure (message-for (test-file-path (job-file job))))
    (in-child (λ ()
                (watch-late-loading! changed)
                (if failure
                    (fail-test-file (job-file job) failure)
                    (run-test-file (job-file job) (capped-policy job capped?))))))
  (say 'compiling (process-id))
  (note-compiling)
  (define macro (macro-of mutant))
  (define names (change-file! changed local? (and macro (users-of macro))))
  (define needing (jobs-needing jobs (map project-name names)))
  (when (pair? needing) ; A file may be built only because it was tried as a test.
    (compile! (files-needed-by names)))
  (define noticing
    (if macro
        (jobs-using-macro jobs macro (real-name name) (map project-name (users-of macro)))
        needing))
  (define (size job) (apply + (map file-size (stale-among (needs job)))))
  (define chosen (in-order jobs (sort noticing < #:key size #:cache-keys? #t) first))
  (status->code (if (and macro (null? noticing)) 'no-coverage (run-jobs jobs chosen run))))

;; (listof job) any ... -> symbol
(define (try-changed jobs . details)
  (code->status (call-in-child (λ () (apply run-changed jobs details)))))

;; (listof job) natural bytes natural boolean (or/c bytes #f) -> symbol
(define (try-switch jobs site name mutant capped? first)
  (define reaching (jobs-reaching jobs site name))
  (for ([job (in-list reaching)])
    (say-reached (job-file job)
                 (or (tests-reaching (job-profile job) site) (profile-tests (job-profile job)))))
  (if (null? reaching)
      'no-coverage
      (run-jobs jobs (in-order jobs reaching first)
                (λ (job) (run-switched jobs job name mutant (if capped? 'capped 'uncapped))))))

;; (listof job) bytes natural boolean (or/c bytes #f) -> symbol
(define (try-switched jobs name mutant capped? first)
  (define placement (placement-of mutant))
  (cond [(string? placement) (report-compile-error placement) 'compile-error]
        [(and placement (andmap job-profile jobs))
         (try-switch jobs placement (real-name name) mutant capped? first)]
        [else (when (compile-time? mutant) (say 'compile-time))
              'declined]))

;; (listof job) bytes natural any -> symbol
(define (try-compared jobs name mutant _first)
  (define (reaches? job) (tests-reaching (job-profile job) (placement-of mutant)))
  (define reaching (if (region-of mutant) (filter reaches? jobs) '()))
  (define chosen (if (null? reaching) '() (in-order jobs reaching #f)))
  (when (pair? chosen) (say 'same))
  (run-jobs jobs chosen
            (λ (job) (run-switched jobs job (real-name name) mutant
                                   (if (memq job reaching) 'compared 'capped)))))

;; symbol -> ((listof job) any ... -> symbol)
;; Only these requests need the search's modules, each of which has the name of its function.
(define ((search-function name) jobs . details)
  (define here (variable-reference->module-path-index (#%variable-reference)))
  (define module (module-path-index-join (format "../search/~a.rkt" name) here))
  (apply (dynamic-require module name) (map job-file jobs) details))

;; ---- Starting

;; string -> none
(define (give-up reason)
  (say 'unfit reason)
  (end-process 0))

;; -> (listof test-file)
;; What makes forks cheap costs as much as some twenty, or each child would do it for itself.
(define (build)
  (note-compiling)
  (define-values (files tentative?)
    (unless-raising (λ () (declare-all prepare-test-files))
                    (λ () (give-up "the tests do not load"))))
  (cond [(and (not tentative?) (unbox library-needs-project))
         (give-up "an installed library requires the project")]
        [(not (alone?)) (give-up "loading the tests starts a thread, so forking is unsafe")])
  (define many-forks? (and (not tentative?) (> mutant-count 50)))
  (unless tentative? (logged-failure?))
  (collect-garbage (if many-forks? 'major 'minor))
  (when many-forks? (make-forks-cheap!))
  (say 'ready)
  files)

;; (listof test-file) list -> void
(define (answer files request)
  (define-values (unsteady passed word) (values (car request) (cadr request) (caddr request)))
  (define try (case word
                [(possible) try-possible]
                [(unchanged) try-unchanged]
                [(changed) try-changed]
                [(switched) try-switched]
                [(compared) try-compared]
                [(suggest preview) (search-function word)]))
  (say 'done (apply try (jobs-for files unsteady passed) (cdddr request))))

;; -> none
(define (serve)
  (take-over-loading!)
  (for/fold ([files (build)]) ([request (in-producer hear eof)])
    (if (eq? request 'settle) (build) (begin (answer files request) files)))
  (end-process 0))

(serve)
