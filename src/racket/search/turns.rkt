#lang racket/base
;; Counts the turns of Racket's scheduler that a call takes. A turn is a fixed number of steps, so
;; the answer does not depend on the machine or its load.

(provide make-turn-counter)

(define MOST-BYTES (* 64 1024 1024))

;; (-> any) -> (values custodian thread)
;; Under its custodian, asking for too much memory at once is an error.
(define (start-limited thunk)
  (define custodian (make-custodian))
  (custodian-limit-memory custodian MOST-BYTES)
  (values custodian (parameterize ([current-custodian custodian]) (thread thunk))))

;; -> ((-> any) natural -> (or/c natural #f))
;; The function gives the turns that a thunk took, or #f if it needs more. One thread serves until
;; it overruns, as making one costs more than most calls do.
(define (make-turn-counter)
  (define-values (job custodian worker ready) (values #f #f #f #f))
  (define (serve) (semaphore-wait ready) (job) (set! job #f) (serve))
  (define (await turns most)
    (sleep 0)
    (cond [(not job) turns]
          [(< turns most) (await (add1 turns) most)]
          [else (custodian-shutdown-all custodian) #f]))
  (λ (thunk most)
    (when (or (not worker) (thread-dead? worker))
      (set! ready (make-semaphore))
      (set!-values (custodian worker) (start-limited serve)))
    (set! job thunk)
    (semaphore-post ready)
    (await 1 most)))
