#lang racket/base
;; The worker: builds the project once, and then forks for each trial. src/racket/worker.h has the
;; requests and the replies.

(require "profile.rkt" "project.rkt" "schemata.rkt" "setting.rkt" "switch.rkt" "system.rkt"
         "testing.rkt")
(provide serve)

;; A mutant may take this many times the steps of the unmutated test file, and this many slices more.
(define SLOWDOWN 100)
(define SPARE-SLICES 500)

;; A test file to run, with its profile if there is one.
(struct job (file profile))

;; (listof test-file) -> (listof job)
(define (jobs-for files)
  (map job files (or (saved-profiles) (map (λ (_) #f) files))))

;; (listof job) (profile -> any) -> boolean
(define (any-job? jobs wanted?)
  (ormap (λ (job) (or (not (job-profile job)) (wanted? (job-profile job)))) jobs))

;; (listof job) (test-file profile -> none) -> byte
;; Each test file has a process of its own, as under `raco test`; the last takes this one.
(define (run-jobs jobs run)
  (say 'testing (process-id))
  (let next ([jobs jobs] [code 0])
    (define (run-first) (run (job-file (car jobs)) (job-profile (car jobs))))
    (cond [(or (null? jobs) (and (positive? code) (not matrix?))) code]
          [(and (null? (cdr jobs)) (zero? code)) (run-first)]
          [else (define outcome (status->code (code->status (call-in-child run-first))))
                (next (cdr jobs) (if (zero? code) outcome code))])))

;; boolean -> (test-file (or/c profile #f) -> none)
(define ((within-budget counts-steps?) file profile)
  (run-test-file file (and counts-steps? profile
                           (+ SPARE-SLICES (* SLOWDOWN (add1 (profile-slices profile)))))))

;; (-> byte) -> symbol
(define (trial thunk) (code->status (call-in-child thunk)))

;; (listof job) -> symbol
(define (try-unchanged jobs)
  (begin0 (trial (λ () (run-jobs jobs (λ (file _) (measure-test-file file)))))
          (when (and (positive? switch-count) (ormap profile-hidden? (or (saved-profiles) '())))
            (say 'note "the tests start a process or a place, where no switch would be seen"))))

;; (listof job) bytes boolean boolean -> symbol
(define (try-changed jobs name local? counts-steps?)
  (trial
   (λ ()
     (say 'compiling (process-id))
     (define names
       (with-handlers ([(λ (_) #t) refuse])
         (map (λ (path) (path-within home path)) (redeclare! (project-path name) local?))))
     (define (affected? profile)
       (or (profile-hidden? profile) (ormap (λ (name) (member name (profile-files profile))) names)))
     (run-jobs (if (any-job? jobs profile-writes?)
                   jobs
                   (filter (λ (job) (affected? (job-profile job))) jobs))
               (within-budget counts-steps?)))))

;; any -> none
(define (refuse raised)
  (eprintf "~a\n" (if (exn? raised) (exn-message raised) raised))
  (end-process (status->code 'compile-error)))

;; (listof job) natural -> (listof job)
;; Those that reach a site, the likeliest killer first: the most tests that do, for the least work.
(define (jobs-reaching jobs site)
  (define scored
    (for*/list ([job (in-list jobs)]
                [names (in-value (tests-reaching (job-profile job) site))]
                #:when names)
      (for ([name (in-list (if (null? names) (list OUTSIDE-TESTS) names))])
        (say 'reached (test-file-name (job-file job)) name))
      (cons (/ (length names) (+ 20 (profile-slices (job-profile job)))) job)))
  (if (and (pair? scored) (any-job? jobs profile-writes?))
      jobs
      (map cdr (sort scored > #:key car))))

;; (listof job) natural boolean -> symbol
(define (try-switched jobs mutant counts-steps?)
  (define fate (fate-of mutant))
  (cond [(string? fate) (eprintf "~a\n" fate) 'compile-error]
        [(or (not fate) (any-job? jobs profile-hidden?)) 'pending]
        [else (define reaching (jobs-reaching jobs fate))
              (if (null? reaching)
                  'no-coverage
                  (trial (λ ()
                           (switch-on! fate mutant)
                           (run-jobs reaching (within-budget counts-steps?)))))]))

;; string -> none
(define (give-up reason)
  (say 'unfit reason)
  (end-process 0))

;; -> (listof test-file)
(define (build)
  (take-over-loading!)
  (define files
    (with-handlers ([(λ (_) #t) (λ (raised)
                                  (eprintf "~a\n" (if (exn? raised) (exn-message raised) raised))
                                  (give-up "the tests do not load"))])
      (parameterize ([current-declarer declare-with-switches])
        (prepare-test-files))))
  (forget-compile-time-sites!)
  (cond [(unbox library-needs-project) (give-up "an installed library requires the project")]
        [(not (alone?)) (give-up "loading the tests starts a thread, so forking is unsafe")])
  files)

;; -> none
(define (serve)
  (define files (build))
  (say 'ready)
  (for ([request (in-producer hear eof)])
    (define try (case (car request)
                  [(unchanged) try-unchanged]
                  [(changed) try-changed]
                  [(switched) try-switched]))
    (say 'done (apply try (jobs-for files) (cdr request))))
  (end-process 0))
