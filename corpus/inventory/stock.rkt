#lang racket/base
;; A stock is an immutable hash from items to their counts.

(require "ensure.rkt")
(provide on-hand restock take-out)

(define (on-hand stock item)
  (hash-ref stock item 0))

(define (restock stock item count)
  (ensure (> count 0))
  (hash-set stock item (+ (on-hand stock item) count)))

(define (take-out stock item count)
  (define left (- (on-hand stock item) count))
  (ensure (>= left 0))
  (if (= left 0)
      (hash-remove stock item)
      (hash-set stock item left)))
