#lang typed/racket/base
;; Points on a grid of streets.

(provide (struct-out point) distance within? move)

(struct point ([x : Integer] [y : Integer]) #:transparent)

;; How many blocks a taxi drives.
(: distance (-> point point Natural))
(define (distance from to)
  (+ (abs (- (point-x to) (point-x from)))
     (abs (- (point-y to) (point-y from)))))

(: within? (-> Natural point point Boolean))
(define (within? blocks from to)
  (<= (distance from to) blocks))

;; Changes both coordinates in the same way.
(: move (-> (-> Integer Integer) point point))
(define (move change p)
  (point (change (point-x p)) (change (point-y p))))

(module+ test
  (require typed/rackunit)
  (define origin (point 0 0)) ; from here, adding and subtracting look alike
  (check-equal? (distance origin (point 3 -4)) 7)
  (check-true (within? 5 origin (point 1 2)))
  (check-false (within? 5 origin (point 4 4)))
  (check-equal? (move add1 (point 1 5)) (point 2 6)))
