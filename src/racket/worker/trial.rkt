#lang racket/base
;; Gives each test file of a trial its process: a fork of the server, or of a checkpoint.

(require "accesses.rkt" "checkpoint.rkt" "clock.rkt" "compare.rkt" "messages.rkt" "placements.rkt"
         "plan.rkt" "profile.rkt" "screen.rkt" "setting.rkt" "slots.rkt" "system.rkt" "testing.rkt")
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

;; any ... -> none
(define (give-up . _) (end-process 0))

;; ---- Screening

;; A file is screened once it has passed with this many mutants for which that might have been known.
(define PASSES-BEFORE-SCREENING 2)

;; test-file -> the number of those passes, or (cons trace hash) with the mutants that never differ
(define screenings (make-hasheq))

;; job -> (cons string hash)
(define (screen job)
  (define file (job-file job))
  (define seconds (profile-total (job-profile job)))
  (define found
    (answer-from-child
     (λ (finish)
       (say 'preparing (process-id))
       (define unchanged (start-screening seconds give-up))
       (define (on-pass _) (finish (cons (trace-text (test-file-path file)) (unchanged))))
       (run-test-file file (policy (λ (_) +inf.0) 'declined void on-pass give-up)))))
  (cons (and found (car found))
        (for/hasheqv ([mutant (in-list (if found (cdr found) '()))]) (values mutant #t))))

;; job natural -> (or/c string #f)
;; Gives the file's trace if the mutant's value is known never to differ in it.
(define (trace-if-same job mutant)
  (when (eqv? (hash-ref screenings (job-file job) 0) PASSES-BEFORE-SCREENING)
    (hash-set! screenings (job-file job) (screen job)))
  (define known (hash-ref screenings (job-file job) 0))
  (and (pair? known) (hash-ref (cdr known) mutant #f) (car known)))

;; job -> void
(define (count-pass! job)
  (hash-update! screenings (job-file job) (λ (known) (if (pair? known) known (add1 known))) 0))

;; ---- Checkpoints

(define chosen-sites #f)
(define checkpoints (make-hash))

;; job natural -> (or/c checkpoint #f)
;; Whatever ends the tests before the site only means that there is no checkpoint.
(define (pause-at job site)
  (start-checkpoint site
                    (λ ()
                      (say 'preparing (process-id))
                      (run-test-file (job-file job)
                                     (policy (λ (_) +inf.0) 'declined void give-up give-up)))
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
    (filter (λ (other) (<= (before other) (before site)))
            (hash-ref chosen-sites (job-file job) '())))
  (and (pair? earlier)
       (let ([latest (car (sort earlier > #:key before))])
         (hash-ref! checkpoints (cons (job-file job) latest) (λ () (pause-at job latest))))))

;; (listof job) job natural symbol boolean -> symbol
(define (run-with-switch all job mutant mode may-pause?)
  (define start (if (eq? mode 'compared) (region-of mutant) (placement-of mutant)))
  (define arguments (list mutant (- (length MODES) (length (memq mode MODES)))))
  (define checkpoint (and can-pause? may-pause? (checkpoint-before all job start)))
  (define code (if checkpoint (resume-checkpoint checkpoint start arguments) 'unfit))
  (if (eq? code 'unfit)
      (in-child (λ () (run-test-file (job-file job) (apply switched-policy job arguments))))
      (code->status code)))

;; (listof job) job bytes natural symbol -> symbol
;; Runs a test file with the switch of a mutant of the named file, unless that is needless.
(define (run-switched all job name mutant mode)
  (define alone? (and (sees-only-switches? job name) (not (share-files? all))))
  (define screened? (and alone? (region-of mutant)))
  (define trace (and screened? (trace-if-same job mutant)))
  (define status (if trace 'survived (run-with-switch all job mutant mode alone?)))
  (cond [trace (say 'trace (test-file-name (job-file job)) trace)]
        [(and screened? (eq? status 'survived) (not (eq? mode 'compared))) (count-pass! job)])
  status)
