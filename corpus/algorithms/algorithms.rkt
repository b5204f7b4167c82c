#lang racket/base
;; Textbook algorithms, written as loops. A wrong step or bound can make one run for ever.

(provide primes-up-to prime-factors integer-root power-mod collatz-steps
         insertion-sort! binary-search edit-distance ways-to-pay)

;; The sieve of Eratosthenes.
(define (primes-up-to limit)
  (define prime? (make-vector (+ limit 1) #t))
  (for/list ([n (in-range 2 (+ limit 1))]
             #:when (vector-ref prime? n))
    (for ([multiple (in-range (* n n) (+ limit 1) n)])
      (vector-set! prime? multiple #f))
    n))

;; By trial division, smallest first.
(define (prime-factors n)
  (let loop ([n n] [divisor 2] [factors '()])
    (cond [(= n 1) (reverse factors)]
          [(> (* divisor divisor) n) (reverse (cons n factors))]
          [(= (remainder n divisor) 0)
           (loop (quotient n divisor) divisor (cons divisor factors))]
          [else (loop n (+ divisor 1) factors)])))

;; The square root of a positive integer, rounded down, by Newton's method.
(define (integer-root n)
  (let loop ([guess n])
    (define better (quotient (+ guess (quotient n guess)) 2))
    (if (< better guess)
        (loop better)
        guess)))

;; By repeated squaring.
(define (power-mod base exponent modulus)
  (let loop ([base base] [exponent exponent] [result 1])
    (if (= exponent 0)
        (modulo result modulus)
        (loop (modulo (* base base) modulus)
              (quotient exponent 2)
              (if (odd? exponent) (modulo (* result base) modulus) result)))))

;; How many steps of halving, or tripling and adding one, lead from n to 1.
(define (collatz-steps n)
  (do ([n n (if (even? n) (quotient n 2) (+ (* 3 n) 1))]
       [steps 0 (+ steps 1)])
      ((= n 1) steps)))

;; Sorts a vector of numbers in place.
(define (insertion-sort! numbers)
  (for ([next (in-range 1 (vector-length numbers))])
    (define number (vector-ref numbers next))
    (let shift ([hole next])
      (cond [(and (> hole 0) (< number (vector-ref numbers (- hole 1))))
             (vector-set! numbers hole (vector-ref numbers (- hole 1)))
             (shift (- hole 1))]
            [else (vector-set! numbers hole number)]))))

;; The position of a number in a sorted vector, or #f.
(define (binary-search numbers wanted)
  (let loop ([low 0] [high (vector-length numbers)])
    (and (< low high)
         (let* ([middle (quotient (+ low high) 2)]
                [found (vector-ref numbers middle)])
           (cond [(< found wanted) (loop (+ middle 1) high)]
                 [(> found wanted) (loop low middle)]
                 [else middle])))))

;; The fewest insertions, deletions and replacements that turn one string into another.
(define (edit-distance from to)
  (define width (+ (string-length to) 1))
  (define last-row
    (for/fold ([above (build-vector width values)]) ([letter (in-string from)])
      (next-row above letter to)))
  (vector-ref last-row (- width 1)))

;; A row holds the distances to each prefix of `to`; the next has one more letter to edit.
(define (next-row above letter to)
  (define row (make-vector (vector-length above) (+ (vector-ref above 0) 1)))
  (for ([other (in-string to)] [column (in-naturals 1)])
    (define insert (+ (vector-ref row (- column 1)) 1))
    (define delete (+ (vector-ref above column) 1))
    (define replace (+ (vector-ref above (- column 1)) (if (char=? letter other) 0 1)))
    (vector-set! row column (min insert delete replace)))
  row)

;; In how many ways the coins, each as often as needed, add up to the amount.
(define (ways-to-pay amount coins)
  (define ways (make-vector (+ amount 1) 0))
  (vector-set! ways 0 1)
  (for* ([coin (in-list coins)]
         [sum (in-range coin (+ amount 1))])
    (vector-set! ways sum (+ (vector-ref ways sum) (vector-ref ways (- sum coin)))))
  (vector-ref ways amount))
