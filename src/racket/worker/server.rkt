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

;; (listof job) (listof job) boolean (or/c bytes #f) -> byte
;; Runs those that may notice a mutant. Where one test file writes what another might read, all run,
;; and in their own order.
(define (run-mutant all noticing counts-steps? first)
  (define (first? job) (equal? (test-file-name (job-file job)) first))
  (run-jobs (if (any-job? all profile-writes?)
                all
                (append (filter first? noticing) (filter (λ (job) (not (first? job))) noticing)))
            (λ (file profile)
              (run-test-file file (and counts-steps? profile (budget-for profile))))))

;; profile -> natural
(define (budget-for profile) (+ SPARE-SLICES (* SLOWDOWN (profile-slices profile))))

;; (-> byte) -> symbol
(define (trial thunk) (code->status (call-in-child thunk)))

;; (listof job) -> symbol
(define (try-unchanged jobs)
  (begin0 (trial (λ () (run-jobs jobs (λ (file _) (measure-test-file file)))))
          (when (and (positive? switch-count) (ormap profile-hidden? (or (saved-profiles) '())))
            (say 'note (string-append "using the `fork` runner instead of `schemata`: the tests start "
                                      "a process or a thread, which might not see a switch")))))

;; (listof job) bytes boolean boolean (or/c bytes #f) -> symbol
(define (try-changed jobs name local? counts-steps? first)
  (define changed (project-path name))
  (trial
   (λ ()
     (say 'compiling (process-id))
     (define names
       (for/list ([path (in-list (compiling (λ () (redeclare! changed local?))))])
         (path-within top path)))
     (define (notices? profile)
       (or (profile-hidden? profile) (ormap (λ (name) (member name (profile-files profile))) names)))
     (define declare (current-declarer)) ; a test may load the file late
     (current-declarer (λ (file)
                         (if (equal? file changed) (compiling (λ () (declare file))) (declare file))))
     (run-mutant jobs (filter (λ (job) (any-job? (list job) notices?)) jobs) counts-steps? first))))

;; (-> any) (-> none) -> any
(define (unless-raising thunk on-failure)
  (with-handlers ([(λ (_) #t) (λ (raised)
                                (eprintf "~a\n" (if (exn? raised) (exn-message raised) raised))
                                (on-failure))])
    (thunk)))

;; (-> any) -> any
(define (compiling thunk)
  (unless-raising thunk (λ () (end-process (status->code 'compile-error)))))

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
  (map cdr (sort scored > #:key car)))

;; (listof job) natural boolean (or/c bytes #f) -> symbol
(define (try-switched jobs mutant counts-steps? first)
  (define fate (fate-of mutant))
  (cond [(string? fate) (eprintf "~a\n" fate) 'compile-error]
        [(or (not fate) (any-job? jobs profile-hidden?)) 'pending]
        [else (define reaching (jobs-reaching jobs fate))
              (if (null? reaching)
                  'no-coverage
                  (trial (λ ()
                           (switch-on! fate mutant)
                           (run-mutant jobs reaching counts-steps? first))))]))

;; string -> none
(define (give-up reason)
  (say 'unfit reason)
  (end-process 0))

;; -> (listof test-file)
(define (build)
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
  (say 'ready)
  (for ([request (in-producer hear eof)])
    (define try (case (car request)
                  [(unchanged) try-unchanged]
                  [(changed) try-changed]
                  [(switched) try-switched]))
    (say 'done (apply try (jobs-for files) (cdr request))))
  (end-process 0))
