#lang racket/base

(require rackunit "../stock.rkt")

(define stock (hash 'bolt 5))

(check-equal? (on-hand stock 'nut) 0)
(check-equal? (restock stock 'bolt 3) (hash 'bolt 8))
(check-equal? (take-out stock 'bolt 2) (hash 'bolt 3))
(check-equal? (take-out stock 'bolt 5) (hash))

;; Taking too much is tested; restocking nothing is not.
(check-exn #rx"does not hold" (lambda () (take-out stock 'bolt 6)))
