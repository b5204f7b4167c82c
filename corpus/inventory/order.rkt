#lang racket/base
;; An order is a list of lines. Prices are in cents.

(require "stock.rkt")
(provide (struct-out line) order-total ship)

(struct line (item count price))

;; A dozen or more cost a tenth less.
(define (line-total l)
  (define full (* (line-count l) (line-price l)))
  (if (>= (line-count l) 12)
      (- full (quotient full 10))
      full))

(define (order-total order)
  (apply + (map line-total order)))

;; The stock that is left afterwards.
(define (ship order stock)
  (for/fold ([stock stock]) ([l (in-list order)])
    (take-out stock (line-item l) (line-count l))))
