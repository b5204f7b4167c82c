#lang racket/base
;; The worker: builds the project once, and then forks for each trial. src/racket/worker.h has the
;; requests and the replies.

(require "plan.rkt" "profile.rkt" "project.rkt" "raco.rkt" "schemata.rkt" "setting.rkt"
         "switch.rkt" "system.rkt" "testing.rkt")

;; (-> byte) -> symbol
(define (trial thunk) (code->status (call-in-child thunk)))

;; (listof job) (job -> none) -> symbol
;; Each test file has a process of its own, as under `raco test`.
(define (run-apart jobs run)
  (for/fold ([status 'survived])
            ([job (in-list jobs)]
             #:when (if matrix? (not (eq? status 'declined)) (eq? status 'survived)))
    (define outcome (trial (λ () (run job))))
    (if (or (eq? status 'survived) (eq? outcome 'declined)) outcome status)))

;; (listof job) (job -> none) -> byte
;; In a child, and under one set of caps.
(define (run-together jobs run)
  (say 'testing (process-id))
  (if (= (length jobs) 1) (run (car jobs)) (status->code (run-apart jobs run))))

;; (or/c symbol #f) -> (job -> none)
(define ((job-runner mode) job) (run-test-file (job-file job) (job-profile job) mode))

;; (-> any) (-> none) -> any
(define (unless-raising thunk on-failure)
  (with-handlers ([(λ (_) #t) (λ (raised)
                                (eprintf "~a\n" (if (exn? raised) (exn-message raised) raised))
                                (on-failure))])
    (thunk)))

;; ---- Requests

;; (listof job) -> symbol
(define (try-unchanged jobs)
  (define (run job) (measure-test-file (job-file job) (job-profile job)))
  (define status (trial (λ () (run-together jobs run))))
  (when (unbox broken-build)
    (say 'note (format "some switches break the build of ~a" (unbox broken-build))))
  status)

;; string -> void
(define (report-compile-error message)
  (say 'reason (car (regexp-match #rx"^[^\n]*" message)))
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

;; (listof job) bytes boolean boolean boolean (or/c bytes #f) -> symbol
(define (try-changed jobs name local? capped? slow? first)
  (define changed (project-path name))
  (trial
   (λ ()
     (say 'compiling (process-id))
     (note-compiling)
     (define-values (names broken)
       (parameterize ([watched-file (and slow? changed)]) (redeclare! changed local?)))
     (define (failure-of job)
       (and (pair? broken) (message-for (test-file-path (job-file job)) broken)))
     (when (pair? broken)
       (check-compiles! changed (caar broken) (cdar broken)))
     (watch-late-loading! changed)
     (define noticing (in-order jobs (jobs-needing jobs (map project-name names)) first))
     (define failing (filter failure-of noticing))
     (run-together (append failing (remq* failing noticing))
                   (λ (job)
                     (if (failure-of job)
                         (fail-test-file (job-file job) (failure-of job))
                         ((job-runner (and capped? 'capped)) job)))))))

;; (listof job) natural natural bytes (or/c bytes #f) -> symbol
(define (try-switch jobs site mutant name first)
  (define reaching (jobs-reaching jobs site (project-name (real-path (project-path name)))))
  (cond [(null? reaching) 'no-coverage]
        [else (for ([job (in-list reaching)])
                (say-reached (job-file job) (or (tests-reaching (job-profile job) site)
                                                (profile-tests (job-profile job)))))
              (run-apart (in-order jobs reaching first)
                         (λ (job)
                           (switch-on! site mutant)
                           (run-together (list job) (job-runner 'switched))))]))

;; (listof job) bytes natural (or/c bytes #f) -> symbol
(define (try-switched jobs name mutant first)
  (define placement (placement-of mutant))
  (cond [(string? placement) (report-compile-error placement) 'compile-error]
        [(and placement (andmap job-profile jobs))
         (try-switch jobs placement mutant name first)]
        [else 'declined]))

;; (listof job) bytes natural natural any -> symbol
(define (try-compared jobs _name mutant region _first)
  (define site (placement-of mutant))
  (define reaching (filter (λ (job) (tests-reaching (job-profile job) site)) jobs))
  (define (run job) (compare-test-file (job-file job) (job-profile job) site mutant region))
  (define status (run-apart (in-order jobs reaching #f) (λ (job) (run-together (list job) run))))
  (when (pair? reaching) (say 'same))
  status)

;; (listof job) bytes -> symbol
;; Only this request needs the search's modules.
(define (try-suggesting jobs request-file)
  (define here (variable-reference->module-path-index (#%variable-reference)))
  (define suggest (dynamic-require (module-path-index-join "../search/suggest.rkt" here) 'suggest))
  (suggest (map job-file jobs) request-file)
  'survived)

;; ---- Starting

;; string -> none
(define (give-up reason)
  (say 'unfit reason)
  (end-process 0))

;; -> (listof test-file)
(define (build)
  (note-compiling)
  (take-over-loading!)
  (define files
    (parameterize ([current-declarer declare-with-switches])
      (unless-raising prepare-test-files (λ () (give-up "the tests do not load")))))
  (forget-compile-time-sites!)
  (cond [(unbox library-needs-project) (give-up "an installed library requires the project")]
        [(not (alone?)) (give-up "loading the tests starts a thread, so forking is unsafe")])
  files)

;; -> none
(define (serve)
  (define files (build))
  (collect-garbage 'minor) ; or each child would
  (when (> switch-count 50) ; it costs as much as some twenty forks
    (make-forks-cheap!))
  (say 'ready)
  (for ([request (in-producer hear eof)])
    (define try (case (cadr request)
                  [(unchanged) try-unchanged]
                  [(changed) try-changed]
                  [(switched) try-switched]
                  [(compared) try-compared]
                  [(suggest) try-suggesting]))
    (say 'done (apply try (jobs-for files (car request)) (cddr request))))
  (end-process 0))

(serve)
