#lang racket
;; Writes a solution in Beginning Student, and a class of one-file submissions of which a tenth are
;; broken. Each student has their own version of every function, and a seeded choice of the checks.

(provide write-class)

;; Each is a definition, and then its checks as (CALL EXPECTED).
(define PARTS
  '([(define-struct parcel (weight zone express?))]
    [(define (band weight)
       (cond [(<= weight 2) "small"] [(<= weight 10) "medium"] [(< weight 30) "large"] [else "freight"]))
     ((band 1) "small") ((band 2) "small") ((band 3) "medium") ((band 10) "medium") ((band 11) "large")
     ((band 30) "freight")]
    [(define (base-price p)
       (cond [(= (parcel-zone p) 1) (+ 4 (parcel-weight p))]
             [(= (parcel-zone p) 2) (+ 6 (* 2 (parcel-weight p)))]
             [else (* 5 (parcel-weight p))]))
     ((base-price (make-parcel 3 1 #f)) 7) ((base-price (make-parcel 5 2 #f)) 16)
     ((base-price (make-parcel 7 3 #f)) 35)]
    [(define (price p)
       (if (and (parcel-express? p) (< (parcel-weight p) 20)) (+ (base-price p) 8) (base-price p)))
     ((price (make-parcel 3 1 #t)) 15) ((price (make-parcel 20 1 #t)) 24) ((price (make-parcel 3 1 #f)) 7)]
    [(define (total parcels)
       (cond [(empty? parcels) 0] [else (+ (price (first parcels)) (total (rest parcels)))]))
     ((total empty) 0) ((total (cons (make-parcel 3 1 #f) (cons (make-parcel 7 3 #f) empty))) 42)]
    [(define (insert n numbers)
       (cond [(empty? numbers) (cons n empty)]
             [(<= n (first numbers)) (cons n numbers)]
             [else (cons (first numbers) (insert n (rest numbers)))]))
     ((insert 1 empty) (cons 1 empty)) ((insert 1 (cons 2 empty)) (cons 1 (cons 2 empty)))
     ((insert 3 (cons 2 empty)) (cons 2 (cons 3 empty)))]
    [(define (trips weight limit) (if (<= weight 0) 0 (+ 1 (trips (- weight limit) limit))))
     ((trips 0 5) 0) ((trips 10 5) 2) ((trips 11 5) 3)]
    [(define (discount amount years)
       (cond [(or (>= years 5) (> amount 500)) (min 50 (quotient amount 10))]
             [(>= years 2) (quotient amount 20)]
             [else 0]))
     ((discount 100 5) 10) ((discount 900 0) 50) ((discount 100 2) 5) ((discount 500 1) 0)]
    [(define (leap? year)
       (and (= (remainder year 4) 0) (or (not (= (remainder year 100) 0)) (= (remainder year 400) 0))))
     ((leap? 2024) #t) ((leap? 2023) #f) ((leap? 1900) #f) ((leap? 2000) #t)]))

(define HEADER #<<END
;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-reader.ss" "lang")((modname post) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))

END
  )

(define (text-of forms)
  (string-append* HEADER (for/list ([form forms]) (format "~a\n" (pretty-format form 70 #:mode 'write)))))

;; The student's parameters have other names, so that their lines are not the solution's.
(define (own-version definition)
  (define parameters (if (eq? (car definition) 'define) (cdadr definition) '()))
  (let rename ([part definition])
    (cond [(memq part parameters) (string->symbol (format "a-~a" part))]
          [(list? part) (map rename part)]
          [else part])))

(define (program diligence)
  (append* (for/list ([part PARTS])
             (cons (own-version (car part))
                   (for/list ([check (cdr part)] #:when (< (random) diligence)) `(check-expect ,@check))))))

;; Each has words that the student's row must then hold, or #f if the row has a score.
(define FAULTS
  `(["does not compile" ,(λ (forms) (string-append (text-of forms) "(define (extra x)"))]
    ["does not compile" ,(λ (forms) (text-of `(,@forms (define (extra x) (missing x)))))]
    ["no tests" ,(λ (_) (text-of (program 0)))]
    ["never ends" ,(λ (forms) (text-of `(,@forms (define (spin n) (spin n)) (check-expect (spin 1) 0))))]
    [#f ,(λ (forms) (text-of `(,@forms (check-expect (band 10) "large"))))]
    [#f ,(λ (forms) (string-append (text-of forms) "; sxmut: skip-file\n"))]
    [#f ,(λ (forms)
           (text-of `((require 2htdp/image) (require 2htdp/universe) ,@forms
                      (define (draw n) (circle n "solid" "red"))
                      (big-bang 1 [on-tick add1] [to-draw draw]))))]))

;; Gives each student's path, with the words of their problem or #f.
(define (write-class size)
  (random-seed 1)
  (display-to-file (text-of (map car PARTS)) "solution.rkt")
  (make-directory "class")
  (for/list ([number size])
    (define forms (program (+ 0.4 (* 0.6 (random)))))
    (match-define (list problem write)
      (if (= (modulo number 10) 9)
          (list-ref FAULTS (modulo (quotient number 10) (length FAULTS)))
          (list #f text-of)))
    (define path (format "class/s~a.rkt" (~r number #:min-width 3 #:pad-string "0")))
    (display-to-file (write forms) path)
    (cons path problem)))
