#lang racket/base

(require rackunit "lists.rkt")

(test-case "leaves keeps the order and drops the nesting"
  (check-equal? (leaves '()) '())
  (check-equal? (leaves '(a (b (c)) () d)) '(a b c d)))

;; Half a turn is the same in both directions.
(test-case "rotate moves items to the end"
  (check-equal? (rotate '(a b c d) 2) '(c d a b))
  (check-equal? (rotate '() 3) '()))

(test-case "interleave takes turns"
  (check-equal? (interleave '(1 2) '(a b c)) '(1 a 2 b c)))

;; On symbols, eq? would do as well as equal?.
(test-case "run-lengths counts equal neighbours"
  (check-equal? (run-lengths '(a a b a)) '((a . 2) (b . 1) (a . 1))))
