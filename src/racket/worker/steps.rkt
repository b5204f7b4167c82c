#lang racket/base
;; The budget of steps. Racket counts procedure calls and turns of loops, in libraries too, and gives
;; a thread 100,000 of them in each time slice. So slices measure work the same way on any machine,
;; however busy, and at no cost.

(require ffi/unsafe/schedule)
(provide slices-so-far budget-for start-budget! await)

;; natural natural -> natural
;; For a mutant in one test, from the slices that the test and its whole file take unmutated. The
;; file counts because a mutant may move work from one test to another.
(define (budget-for test-slices file-slices)
  (+ 50 (* 100 test-slices) (* 2 file-slices)))

;; Steps differ widely in cost, and a thread that waits cuts its slice short. So nothing is a hang
;; before it has had this much of a processor's time.
(define GRACE-MILLISECONDS 100)

(define statistics (make-vector 5 0))
(define own-turns 0)

;; -> integer
(define (slices-so-far)
  (vector-set-performance-stats! statistics)
  (- (vector-ref statistics 4) own-turns))

(define last-slice #f)
(define end-of-grace 0)

;; (or/c natural #f) -> void
(define (start-budget! slices)
  (set! end-of-grace (+ (current-process-milliseconds) GRACE-MILLISECONDS))
  (set! last-slice (and slices (+ (slices-so-far) slices))))

;; -> boolean
(define (spent?)
  (set! own-turns (add1 own-turns))
  (and last-slice (> (slices-so-far) last-slice) (> (current-process-milliseconds) end-of-grace)))

;; The scheduler polls this event once in each of its rounds, and still sleeps when all is idle.
;; With `wakeups`, it only asks what should wake the process.
(struct overrun ()
  #:property prop:evt
  (unsafe-poller (λ (self wakeups)
                   (if (and (not wakeups) (spent?)) (values '(#f) #f) (values #f self)))))

;; thread -> boolean
;; Waits for the thread, and gives #f if the budget is spent first. Another thread polls, because one
;; that does may sleep through the end of a thread that kills itself.
(define (await worker)
  (define watcher (thread (λ () (sync (overrun)))))
  (sync worker watcher)
  (kill-thread watcher)
  (thread-dead? worker))
