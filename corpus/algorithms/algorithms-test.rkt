#lang racket/base

(require rackunit "algorithms.rkt")

;; The limit is never a prime itself.
(test-case "primes-up-to"
  (check-equal? (primes-up-to 30) '(2 3 5 7 11 13 17 19 23 29))
  (check-equal? (length (primes-up-to 1000)) 168))

(test-case "prime-factors"
  (check-equal? (prime-factors 1) '())
  (check-equal? (prime-factors 360) '(2 2 2 3 3 5))
  (check-equal? (prime-factors 97) '(97)))

(test-case "integer-root"
  (for ([n '(1 2 15 16 17 1000000)])
    (check-equal? (integer-root n) (integer-sqrt n))))

(test-case "power-mod"
  (check-equal? (power-mod 7 0 13) 1)
  (check-equal? (power-mod 3 45 1000) (modulo (expt 3 45) 1000)))

(test-case "collatz-steps"
  (check-equal? (collatz-steps 1) 0)
  (check-equal? (collatz-steps 27) 111))

(test-case "insertion-sort!"
  (define numbers (vector 5 2 9 1 5 6))
  (insertion-sort! numbers)
  (check-equal? numbers #(1 2 5 5 6 9)))

;; No test looks for the first number.
(test-case "binary-search"
  (define numbers #(2 3 5 7 11 13))
  (check-equal? (binary-search numbers 5) 2)
  (check-equal? (binary-search numbers 13) 5)
  (check-false (binary-search numbers 8)))

(test-case "edit-distance"
  (check-equal? (edit-distance "kitten" "sitting") 3)
  (check-equal? (edit-distance "flaw" "lawn") 2)
  (check-equal? (edit-distance "" "abc") 3))

(test-case "ways-to-pay"
  (check-equal? (ways-to-pay 100 '(1 5 10 25 50)) 292)
  (check-equal? (ways-to-pay 3 '(2)) 0))
