#lang racket/base
;; From the points of an exam to a grade.

(provide with-bonus letter-grade passing?)

;; A bonus never lifts a score above 100.
(define (with-bonus score bonus)
  (define total (+ score bonus))
  (if (> total 100)
      100
      total))

(define (letter-grade score)
  (cond [(>= score 90) 'A]
        [(>= score 75) 'B]
        [(>= score 60) 'C]
        [else 'F]))

(define (passing? score)
  (not (eq? (letter-grade score) 'F)))
