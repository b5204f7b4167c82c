#lang racket/base
;; The search's random choices. It has a generator of its own, which the code under test cannot
;; disturb. The odds at each use were tuned on real packages.

(provide below one-in? in-so-many? pick choose)

(define generator (vector->pseudo-random-generator '#(1 2 3 4 5 6)))
(define LARGEST-LIMIT 1000000000)

;; natural -> natural
(define (below limit) (random (max 1 (min limit LARGEST-LIMIT)) generator))

;; natural natural -> boolean
(define (in-so-many? some all) (< (below all) some))

;; natural -> boolean
(define (one-in? all) (in-so-many? 1 all))

;; (or/c list vector) -> any
(define (pick items)
  (if (vector? items)
      (vector-ref items (below (vector-length items)))
      (list-ref items (below (length items)))))

;; Evaluates one of its expressions.
(define-syntax-rule (choose e ...) ((pick (vector (λ () e) ...))))
