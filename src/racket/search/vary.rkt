#lang racket/base
;; Random changes to data. Each keeps the kind of its datum, and draws on the constants at hand.

(require racket/list "chance.rkt" "constants.rkt")
(provide vary-datum vary-items)

;; list (any -> any) (-> any) -> list
;; `change` varies an item, and `fresh` makes one where there is none to copy.
(define (vary-items items change fresh)
  (define count (length items))
  (define-values (front back) (split-at items (below count)))
  (define run (take back (min (length back) (add1 (below (choose 1 3 count))))))
  (define (insert new)
    (define-values (before after) (split-at items (choose 0 count (below count) (below count))))
    (append before new after))
  (define (replace new) (append front (cons new (cdr back))))
  (define (changed) (replace (change (car back))))
  (if (null? items)
      (list (fresh))
      (choose (changed) (changed) (changed) (replace (pick items))
              (append front (drop back (length run)))
              (choose front back run (append back front) (reverse items))
              (insert run)
              (insert (list (change (pick items))))
              (if (pair? (cdr back)) `(,@front ,(cadr back) ,(car back) ,@(cddr back)) front))))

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
  (cond [(and (exact-integer? number) (rational? new) (not (one-in? 8)))
         (inexact->exact (round new))]
        [(inexact? number) (exact->inexact new)]
        [else new]))

;; char char -> char
(define (char-between first last)
  (define start (char->integer first))
  (integer->char (+ start (below (- (char->integer last) start -1)))))

;; char -> char
;; It stays clear of control characters, and of the codes that are no characters.
(define (near char)
  (define-values (LOWEST HIGHEST) (values 32 55000))
  (define code (+ (char->integer char) (pick '(-1 1))))
  (if (<= LOWEST code HIGHEST) (integer->char code) char))

;; char constants -> char
(define (vary-char char known)
  (define text (some-constant known 'string))
  (choose (near char) (some-constant known 'char) (near (some-constant known 'char))
          (if (char-upper-case? char) (char-downcase char) (char-upcase char))
          (if (string=? text "") #\space (string-ref text (below (string-length text))))
          (cond [(char-numeric? char) (char-between #\0 #\9)]
                [(char-upper-case? char) (char-between #\A #\Z)]
                [else (char-between #\a #\z)])
          (char-between #\space #\~)))

;; constants -> string
(define (some-token known)
  (format "~a" (some-constant known (choose 'string 'string 'string 'char 'char 'symbol 'number))))

;; string regexp (string -> string) constants -> string
(define (vary-parts text pattern change known)
  (apply string-append (vary-items (regexp-match* pattern text) change (λ () (some-token known)))))

;; string constants -> string
(define (vary-words text known)
  (define (vary-word word)
    (define number (and (regexp-match? #px"^\\d+$" word) (string->number word)))
    (if number (format "~a" (vary-number number known)) (some-token known)))
  (vary-parts text #px"\\d+|\\p{L}+|." vary-word known))

;; string constants -> string
(define (vary-string text known)
  (define cut (choose 0 (string-length text) (below (string-length text))))
  (define (with-token)
    (string-append (substring text 0 cut) (some-token known) (substring text cut)))
  (define (vary-chars)
    (list->string (vary-items (string->list text) (λ (char) (vary-char char known))
                              (λ () (some-constant known 'char)))))
  (choose (vary-chars) (vary-chars) (vary-chars) (with-token) (with-token)
          (vary-words text known) (vary-words text known)
          (if (regexp-match? #rx"\n" text)
              (vary-parts text #px"[^\n]*\n|[^\n]+" (λ (line) (vary-string line known)) known)
              (choose (string-upcase text) (string-downcase text) (vary-chars) (vary-chars)))
          (some-constant known 'string)))

;; list constants -> any
;; Gives a constant of the same shape, or draws on one that is like its last item.
(define (similar-list items known)
  (define like (some-constant known (if (null? items) 'list (shape-of items))))
  (define item (some-constant known (if (null? items) 'any (kind-of (last items)))))
  (choose like (list item) (append items (list item))))

;; hash (any -> any) -> hash
(define (vary-table table change)
  (for/fold ([new (hash-clear table)])
            ([entry (in-list (vary-items (hash-map table cons #t) change (λ () '(a . 1))))]
             #:when (pair? entry))
    (hash-set new (car entry) (cdr entry))))

;; any constants -> any
(define (vary-datum datum known)
  (define (again item) (vary-datum item known))
  (define (fresh) (some-constant known (choose 'any 'number 'list)))
  (cond [(one-in? 300) (fresh)]
        [(and (not (one-in? 3)) (fellows-of known datum)) => pick]
        [(real? datum) (vary-number datum known)]
        [(string? datum) (vary-string datum known)]
        [(char? datum) (vary-char datum known)]
        [(symbol? datum) (some-constant known 'symbol)]
        [(boolean? datum) (not datum)]
        [(bytes? datum) (string->bytes/utf-8 (vary-string (bytes->string/latin-1 datum) known))]
        [(list? datum) (if (one-in? 6) (similar-list datum known) (vary-items datum again fresh))]
        [(pair? datum) (choose (cons (again (car datum)) (cdr datum))
                               (cons (car datum) (again (cdr datum))))]
        [(vector? datum) (list->vector (vary-items (vector->list datum) again fresh))]
        [(hash? datum) (vary-table datum again)]
        [else (fresh)]))
