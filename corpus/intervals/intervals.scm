;; Intervals of numbers, as pairs. Each includes its start and excludes its end.
(define-module (intervals)
  #:use-module (srfi srfi-1)
  #:export (interval contains? overlap merge-intervals))

(define* (interval start #:key (width 1))
  (cons start (+ start width)))

(define (contains? span x)
  (and (>= x (car span)) (< x (cdr span))))

;; What two intervals share, or #f.
(define (overlap a b)
  (let ((start (max (car a) (car b)))
        (end (min (cdr a) (cdr b))))
    (and (< start end) (cons start end))))

;; Joins those that overlap or touch, and gives the result in order.
(define (merge-intervals spans)
  (reverse (fold absorb '() (sort spans starts-before?))))

(define (starts-before? a b)
  (< (car a) (car b)))

;; `merged` has the latest interval first.
(define (absorb span merged)
  (if (and (pair? merged) (<= (car span) (cdar merged)))
      (cons (cons (caar merged) (max (cdar merged) (cdr span))) (cdr merged))
      (cons span merged)))
