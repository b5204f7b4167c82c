#lang racket/base
;; Gives each test file of a trial its process: a fork of the server, or of a checkpoint.

(require "checkpoint.rkt" "clock.rkt" "compare.rkt" "placements.rkt" "plan.rkt" "profile.rkt"
         "setting.rkt" "slots.rkt" "system.rkt" "testing.rkt")
(provide in-child run-jobs capped-policy run-switched)

;; (-> byte) -> symbol
(define (in-child thunk)
  (code->status (call-in-child (λ () (say 'testing (process-id)) (thunk)))))

;; (listof job) (listof job) (job -> symbol) -> symbol
;; Runs these of all the jobs. Each test file has a process of its own, as under `raco test`.
(define (run-jobs all jobs run)
  (when (share-files? all) (say 'in-order))
  (for/fold ([status 'survived])
            ([job (in-list jobs)]
             #:when (if matrix? (not (eq? status 'declined)) (eq? status 'survived)))
    (define start (now))
    (define outcome (run job))
    (say 'ran (test-file-name (job-file job)) (real->decimal-string (- (now) start) 4))
    (if (or (eq? status 'survived) (eq? outcome 'declined)) outcome status)))

;; job boolean -> policy
;; These numbers are those of src/runner/runner.h.
(define (capped-policy job capped?)
  (define profile (and capped? (job-profile job)))
  (policy (λ (test) (if profile (+ 1 (* 5 (cost-of profile test))) +inf.0)) 'timeout void void void))

;; job natural natural natural -> policy
;; Names the tests in which the region's value is not the original's.
(define (comparing-policy job site mutant region)
  (define take-finding! (start-comparing site mutant region))
  (define findings '())
  (define (end-segment! test)
    (define finding (take-finding!))
    (when (eq? finding 'differs)
      (say 'differs (test-file-name (job-file job)) (or test OUTSIDE-TESTS)))
    (when (and finding (not (memq finding findings)))
      (set! findings (cons finding findings))))
  (policy (λ (test) (+ 0.1 (* 10 (cost-of (job-profile job) test)))) 'declined end-segment!
          (λ (_)
            (end-segment! #f)
            (when (or (null? findings) (memq 'incomparable findings))
              (end-process (status->code 'declined))))
          void))

(define MODES '(capped uncapped compared))

;; job natural natural -> policy
;; Turns the mutant's switch on. The mode is a place in MODES.
(define (switched-policy job mutant mode)
  (define site (placement-of mutant))
  (switch-on! site mutant)
  (case (list-ref MODES mode)
    [(compared) (comparing-policy job site mutant (region-of mutant))]
    [else (capped-policy job (zero? mode))]))

;; ---- Checkpoints

(define chosen-sites #f)
(define checkpoints (make-hash))

;; job natural -> (or/c checkpoint #f)
;; Whatever ends the tests before the site only means that there is no checkpoint.
(define (pause-at job site)
  (define (give-up . _) (end-process 0))
  (start-checkpoint site
                    (λ ()
                      (say 'compiling (process-id))
                      (run-test-file (job-file job) (policy (λ (_) +inf.0) 'declined void give-up give-up)))
                    (λ (mutant mode)
                      (say 'testing (process-id))
                      (change-policy! (switched-policy job mutant mode)))))

;; (listof job) job natural -> (or/c checkpoint #f)
;; Gives the latest one that comes no later than the site. It is started when it is first needed.
(define (checkpoint-before all job site)
  (unless chosen-sites
    (define counts (mutants-at))
    (set! chosen-sites (pause-sites all (λ (site) (hash-ref counts site 0)))))
  (define (before site) (cost-before (job-profile job) site))
  (define earlier
    (filter (λ (other) (<= (before other) (before site))) (hash-ref chosen-sites (job-file job) '())))
  (and (pair? earlier)
       (let ([latest (car (sort earlier > #:key before))])
         (hash-ref! checkpoints (cons (job-file job) latest) (λ () (pause-at job latest))))))

;; (listof job) job bytes natural symbol -> symbol
;; Runs a test file with the switch of a mutant of the file that has this name.
(define (run-switched all job name mutant mode)
  (define start (if (eq? mode 'compared) (region-of mutant) (placement-of mutant)))
  (define arguments (list mutant (- (length MODES) (length (memq mode MODES)))))
  (define checkpoint
    (and can-pause? (may-pause? job name) (not (share-files? all)) (checkpoint-before all job start)))
  (define code (if checkpoint (resume-checkpoint checkpoint start arguments) 'unfit))
  (if (eq? code 'unfit)
      (in-child (λ () (run-test-file (job-file job) (apply switched-policy job arguments))))
      (code->status code)))
