#lang racket/base
;; Random changes to data. Each keeps the kind of its datum, and draws on the constants at hand.

(require racket/list "expressions.rkt")
(provide generator below pick choose make-constants with-focus with-own some-constant vary-datum
         vary-items)

;; The search has a generator of its own, which the code under test cannot disturb.
(define generator (vector->pseudo-random-generator '#(1 2 3 4 5 6)))

;; natural -> natural
(define (below limit) (random (max 1 (min limit 1000000000)) generator))

;; (or/c list vector) -> any
(define (pick items)
  (if (vector? items)
      (vector-ref items (below (vector-length items)))
      (list-ref items (below (length items)))))

;; Evaluates one of its expressions.
(define-syntax-rule (choose e ...) ((pick (vector (λ () e) ...))))

;; ---- Constants

;; The first two map a kind to a vector. Those in focus stand near the mutant. `fellows` maps a word
;; to those that stand beside it in a source, which may be the other choices in its place. `own` is the
;; expression that is being varied.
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
  (define (groups key-of items)
    (for/list ([group (in-list (group-by key-of items))]) (cons (key-of (car group)) (list->vector group))))
  (make-immutable-hash (append (groups (λ (_) 'any) distinct) (groups kind-of distinct)
                               (groups shape-of (filter (λ (datum) (and (pair? datum) (list? datum))) distinct)))))

(define USUAL '(0 1 2 3 10 -1 "" "a" "A" "a b" "1" #\a #\z #\A #\Z #\0 #\9 #\space #\newline a b
                  () (1) (1 2 3) #t #f))

;; list list -> constants
;; Both lists are in the order of their text.
(define (make-constants in-sources in-tests)
  (define fellows (make-hash))
  (for ([wanted? (in-list (list string? symbol?))])
    (define words (list->vector (filter wanted? in-sources)))
    (for* ([(word place) (in-indexed words)]
           [other (in-vector words (max 0 (- place 9)) (min (vector-length words) (+ place 10)))])
      (hash-update! fellows word (λ (old) (cons other old)) '())))
  (constants (by-kind (append USUAL in-tests in-sources)) (hash) fellows '()))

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
  (define own
    (if (or (eq? kind 'own) (zero? (below 5)))
        (filter (λ (atom) (memq kind (list 'own 'any (kind-of atom)))) (atoms-in (constants-own known)))
        '()))
  (pick (or (and (pair? own) own)
            (and (< (below 5) 3) (hash-ref (constants-focus known) kind #f))
            (hash-ref (constants-all known) kind (λ () (hash-ref (constants-all known) 'any))))))

;; ---- Changes

;; list (any -> any) (-> any) -> list
;; `change` varies an item, and `fresh` makes one where there is none to copy.
(define (vary-items items change fresh)
  (define count (length items))
  (define-values (front back) (split-at items (below count)))
  (define run (take back (min (length back) (add1 (below (choose 1 3 count))))))
  (define (insert new)
    (define-values (before after) (split-at items (choose 0 count (below count) (below count))))
    (append before new after))
  (if (null? items)
      (list (fresh))
      (choose (append front (cons (change (car back)) (cdr back)))
              (append front (cons (change (car back)) (cdr back)))
              (append front (cons (change (car back)) (cdr back)))
              (append front (cons (pick items) (cdr back)))
              (append front (drop back (length run)))
              (choose front back run (append back front) (reverse items))
              (insert run)
              (insert (list (change (pick items))))
              (if (pair? (cdr back)) (append front (list (cadr back) (car back)) (cddr back)) front))))

;; real constants -> real
(define (vary-number number known)
  (define (other) (some-constant known 'number))
  (define new
    (choose (+ number (pick '(-1 1))) (+ number (- (below 21) 10))
            (other) (+ (other) (pick '(-1 1))) (+ (other) (pick '(-1 0 1)))
            (below 12) (below (choose 30 130 1200))
            (choose (- number) (* 2 number) (* 10 number) (+ number (other)) (* (other) (below 20))
                    (if (integer? number) (quotient number 2) (/ number 2)))
            (if (exact-integer? number)
                (below (* 2 (abs number)))
                (+ number (/ (- (below 41) 20) (choose 10 100))))))
  (cond [(and (exact-integer? number) (rational? new) (positive? (below 8))) (inexact->exact (round new))]
        [(inexact? number) (exact->inexact new)]
        [else new]))

;; char constants -> char
(define (vary-char char known)
  (define (near char)
    (define code (+ (char->integer char) (pick '(-1 1))))
    (if (<= 32 code 55000) (integer->char code) char))
  (define text (some-constant known 'string))
  (choose (near char) (some-constant known 'char) (near (some-constant known 'char))
          (if (char-upper-case? char) (char-downcase char) (char-upcase char))
          (if (string=? text "") #\space (string-ref text (below (string-length text))))
          (integer->char (cond [(char-numeric? char) (+ 48 (below 10))]
                               [(char-upper-case? char) (+ 65 (below 26))]
                               [else (+ 97 (below 26))]))
          (integer->char (+ 32 (below 95)))))

;; string constants -> string
(define (vary-string text known)
  (define (token)
    (format "~a" (some-constant known (choose 'string 'string 'string 'char 'char 'symbol 'number))))
  (define (vary-parts pattern change)
    (apply string-append (vary-items (regexp-match* pattern text) change token)))
  (define (vary-word word)
    (define number (and (regexp-match? #px"^\\d+$" word) (string->number word)))
    (if number (format "~a" (vary-number number known)) (token)))
  (define (vary-chars)
    (list->string (vary-items (string->list text) (λ (char) (vary-char char known))
                              (λ () (some-constant known 'char)))))
  (define cut (choose 0 (string-length text) (below (string-length text))))
  (choose (vary-chars) (vary-chars) (vary-chars)
          (string-append (substring text 0 cut) (token) (substring text cut))
          (string-append (substring text 0 cut) (token) (substring text cut))
          (vary-parts #px"\\d+|\\p{L}+|." vary-word)
          (vary-parts #px"\\d+|\\p{L}+|." vary-word)
          (if (regexp-match? #rx"\n" text)
              (vary-parts #px"[^\n]*\n|[^\n]+" (λ (line) (vary-string line known)))
              (choose (string-upcase text) (string-downcase text) (vary-chars) (vary-chars)))
          (some-constant known 'string)))

;; any constants -> any
(define (vary-datum datum known)
  (define (again item) (vary-datum item known))
  (define (fresh) (some-constant known (choose 'any 'number 'list)))
  (cond [(zero? (below 300)) (fresh)]
        [(and (positive? (below 3)) (hash-ref (constants-fellows known) datum #f)) => pick]
        [(real? datum) (vary-number datum known)]
        [(string? datum) (vary-string datum known)]
        [(char? datum) (vary-char datum known)]
        [(symbol? datum) (some-constant known 'symbol)]
        [(boolean? datum) (not datum)]
        [(bytes? datum) (string->bytes/utf-8 (vary-string (bytes->string/latin-1 datum) known))]
        [(list? datum) 
         (if (zero? (below 6))
             (let ([like (some-constant known (if (null? datum) 'list (shape-of datum)))]
                   [item (some-constant known (if (null? datum) 'any (kind-of (last datum))))])
               (choose like (list item) (append datum (list item))))
             (vary-items datum again fresh))]
        [(pair? datum) (choose (cons (again (car datum)) (cdr datum)) (cons (car datum) (again (cdr datum))))]
        [(vector? datum) (list->vector (vary-items (vector->list datum) again fresh))]
        [(hash? datum)
         (for/fold ([table (hash-clear datum)])
                   ([entry (in-list (vary-items (hash-map datum cons #t) again (λ () '(a . 1))))]
                    #:when (pair? entry))
           (hash-set table (car entry) (cdr entry)))]
        [else (fresh)]))
