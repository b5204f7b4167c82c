#lang racket/base
;; These tests run every expression of grades.rkt.

(require rackunit "grades.rkt")

(check-equal? (with-bonus 70 5) 75)
(check-equal? (with-bonus 98 5) 100)

(check-equal? (letter-grade 95) 'A)
(check-equal? (letter-grade 80) 'B)
(check-equal? (letter-grade 65) 'C)
(check-equal? (letter-grade 30) 'F)

(check-true (passing? 80))
(check-false (passing? 30))
