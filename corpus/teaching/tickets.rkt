;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-reader.ss" "lang")((modname tickets) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))
(define FULL-PRICE 12.50)

; An Age is a natural number, in years.

; Age -> Boolean
; whether a visitor of this age pays less
(check-expect (reduced? 8) #true)
(check-expect (reduced? 30) #false)
(check-expect (reduced? 65) #true)

(define (reduced? age)
  (or (< age 18) (>= age 65)))

; Age -> Number
; the price of one ticket, in dollars
(check-expect (ticket-price 1) 0)
(check-expect (ticket-price 10) 7.50)
(check-expect (ticket-price 40) 12.50)

(define (ticket-price age)
  (cond
    [(< age 3) 0]
    [(reduced? age) (* 0.6 FULL-PRICE)]
    [else FULL-PRICE]))

; List-of-ages -> Number
; the price of tickets for a whole group
(check-expect (group-price '()) 0)
(check-expect (group-price (cons 40 (cons 10 '()))) 20)

(define (group-price ages)
  (cond
    [(empty? ages) 0]
    [else (+ (ticket-price (first ages))
             (group-price (rest ages)))]))
