#lang racket/base
;; Recursion over lists and trees.

(provide leaves rotate interleave run-lengths)

;; The atoms of a nested list, from left to right.
(define (leaves tree)
  (cond [(null? tree) '()]
        [(pair? tree) (append (leaves (car tree)) (leaves (cdr tree)))]
        [else (list tree)]))

;; Moves the first item to the end, n times.
(define (rotate items n)
  (if (or (null? items) (<= n 0))
      items
      (rotate (append (cdr items) (list (car items))) (- n 1))))

;; Takes from each list in turn, then the rest of the longer one.
(define (interleave these those)
  (if (null? these)
      those
      (cons (car these) (interleave those (cdr these)))))

;; '(a a b) gives '((a . 2) (b . 1)).
(define (run-lengths items)
  (foldr add-to-runs '() items))

(define (add-to-runs item runs)
  (if (and (pair? runs) (equal? item (caar runs)))
      (cons (cons item (+ (cdar runs) 1)) (cdr runs))
      (cons (cons item 1) runs)))
