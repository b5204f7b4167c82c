#lang racket/base

(require rackunit "../order.rkt")

;; No line is for exactly a dozen.
(define order (list (line 'bolt 2 30) (line 'nut 20 5)))

(check-equal? (order-total '()) 0)
(check-equal? (order-total order) 150)
(check-equal? (ship order (hash 'bolt 5 'nut 50)) (hash 'bolt 3 'nut 30))
