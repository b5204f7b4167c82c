#lang racket/base
;; The constants on which a search draws, by their kind.

(require racket/list "chance.rkt" "expressions.rkt")
(provide kind-of shape-of make-constants fellows-of with-focus with-own some-constant some-literal)

;; The first two map a kind to a vector. Those in focus stand near the mutant. `fellows` maps a word
;; to those that stand beside it in a source, which may be the other choices in its place. `own` is
;; the expression that is being varied.
(struct constants (all focus fellows own))

;; any -> symbol
(define (kind-of datum)
  (cond [(real? datum) 'number] [(string? datum) 'string] [(char? datum) 'char]
        [(symbol? datum) 'symbol] [(list? datum) 'list] [else 'other]))

;; list -> pair
;; A list of the same shape is likely to be taken in the same place.
(define (shape-of items) (map kind-of (list (car items) (last items))))

;; list -> hash
(define (by-kind data)
  (define distinct (remove-duplicates data))
  (define lists (filter (λ (datum) (and (pair? datum) (list? datum))) distinct))
  (define (groups key-of items)
    (for/list ([group (in-list (group-by key-of items))])
      (cons (key-of (car group)) (list->vector group))))
  (make-immutable-hash
   (append (groups (λ (_) 'any) distinct) (groups kind-of distinct) (groups shape-of lists))))

(define USUAL '(0 1 2 3 10 -1 "" "a" "A" "a b" "1" #\a #\z #\A #\Z #\0 #\9 #\space #\newline a b
                  () (1) (1 2 3) #t #f))

;; list -> hash
(define (fellows-in data)
  (define REACH 9)
  (define fellows (make-hash))
  (for* ([wanted? (in-list (list string? symbol?))]
         [words (in-value (list->vector (filter wanted? data)))]
         [(word place) (in-indexed words)]
         [end (in-value (min (vector-length words) (+ place REACH 1)))]
         [other (in-vector words (max 0 (- place REACH)) end)])
    (hash-update! fellows word (λ (old) (cons other old)) '()))
  fellows)

;; list list -> constants
;; Both lists are in the order of their text.
(define (make-constants in-sources in-tests)
  (constants (by-kind (append USUAL in-tests in-sources)) (hash) (fellows-in in-sources) '()))

;; constants any -> (or/c list #f)
(define (fellows-of known word) (hash-ref (constants-fellows known) word #f))

;; constants list -> constants
(define (with-focus known data)
  (struct-copy constants known [focus (if (null? data) (hash) (by-kind data))]))

;; constants expression -> constants
(define (with-own known expression) (struct-copy constants known [own expression]))

;; expression -> list
(define (atoms-in e)
  (cond [(literal? e) (flatten (literal-value e))] [(list? e) (append-map atoms-in e)] [else '()]))

;; constants symbol -> any
;; Besides those of `kind-of`, the kinds are 'any, and 'own for a constant of the expression itself.
(define (some-constant known kind)
  (define (wanted? atom) (memq kind (list 'own 'any (kind-of atom))))
  (define own
    (if (or (eq? kind 'own) (one-in? 5)) (filter wanted? (atoms-in (constants-own known))) '()))
  (pick (or (and (pair? own) own)
            (and (in-so-many? 3 5) (hash-ref (constants-focus known) kind #f))
            (hash-ref (constants-all known) kind (λ () (hash-ref (constants-all known) 'any))))))

;; constants symbol -> expression
(define (some-literal known kind) (quoted (some-constant known kind)))
