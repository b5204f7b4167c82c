#lang racket/base
;; A little arithmetic.

(provide divides? leap-year? celsius->fahrenheit)

(define (divides? d n)
  (= (remainder n d) 0))

;; Every fourth year, but only every fourth century.
(define (leap-year? year)
  (if (divides? 100 year)
      (divides? 400 year)
      (divides? 4 year)))

(define (celsius->fahrenheit degrees)
  (+ (* degrees 9/5) 32))

(module+ test
  (require rackunit)
  (check-true (leap-year? 2024))
  (check-false (leap-year? 2023))
  (check-false (leap-year? 1900)) ; no test has a century that is a leap year
  (check-equal? (celsius->fahrenheit 0) 32)) ; any factor passes at zero
