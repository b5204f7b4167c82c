#lang racket/base
;; The clock for the caps of single tests.

(provide now await)

;; -> real
(define (now) (/ (current-inexact-milliseconds) 1000))

;; -> real
;; Time spent waiting for a processor does not count, so this runs the same on a busy machine.
(define (own-seconds)
  (define waiting
    (with-handlers ([exn:fail? (λ (_) 0)])
      (call-with-input-file* "/proc/self/schedstat" (λ (in) (read in) (read in)))))
  (- (now) (/ waiting 1e9)))

(define TICK 0.02)

;; thread (-> any) (any real real -> any) -> boolean
;; Waits for the thread, and gives #f if it is overdue first. `current` tells what it is doing, as a
;; value that stays `eq?`. `overdue?` gets that, the time spent on it, and the time spent on all.
(define (await worker current overdue?)
  (let wait ([doing #f] [since #f] [start #f])
    (or (and (sync/timeout TICK worker) #t)
        (thread-dead? worker)
        (let* ([time (own-seconds)]
               [since (if (and since (eq? doing (current))) since time)]
               [start (or start time)])
          (and (not (overdue? (current) (- time since) (- time start)))
               (wait (current) since start))))))
