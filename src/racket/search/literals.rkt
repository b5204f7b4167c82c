#lang racket/base
;; Gathers the constants in a source, and the texts of small data files.

(require racket/list "../worker/project.rkt" "expressions.rkt")
(provide literals-of texts-below)

;; ---- Sources

(define literals-by-file (make-hash))

;; path -> (listof (cons natural any))
;; Gives each constant with its line. A file that is no module has none.
(define (literals-of file)
  (hash-ref! literals-by-file file
             (λ () (with-handlers ([exn:fail? (λ (_) '())]) (literals-in (read-module file) #f)))))

;; any boolean -> (listof (cons natural any))
;; Quoted data count whole, and so do their parts.
(define (literals-in form data?)
  (define content (if (syntax? form) (syntax-e form) form))
  (define head (and (pair? content) (syntax? form) (syntax-e (car content))))
  (cond [(and (not data?) (memq head '(require provide))) '()]
        [(and (not data?) (memq head '(quote quasiquote))) (literals-in (cdr content) #t)]
        [(and data? (memq head '(unquote unquote-splicing))) (literals-in (cdr content) #f)]
        [else (append (for/list ([datum (in-list (if (syntax? form) (own-data form data?) '()))])
                        (cons (or (syntax-line form) 0) datum))
                      (if (pair? content) (literals-in-pair content (syntax? form) data?) '()))]))

;; pair boolean boolean -> (listof (cons natural any))
(define (literals-in-pair content whole? data?)
  (append (literals-in (car content) (or data? (and whole? (case-data? content))))
          (literals-in (cdr content) data?)))

;; syntax boolean -> list
;; Gives the constants that it stands for as a whole. A pattern stands for its words and signs.
(define (own-data form data?)
  (define TOO-LONG 200)
  (define content (syntax-e form))
  (cond [(pair? content) (if (and data? (< (or (syntax-span form) 0) TOO-LONG))
                             (list (without-holes (syntax->datum form)))
                             '())]
        [(or (regexp? content) (byte-regexp? content))
         (regexp-match* #px"[[:alnum:]]+|[^][()\\\\|*+?^$]" (format "~a" (object-name content)))]
        [(or data? (literal? content)) (list (syntax->datum form))]
        [else '()]))

;; pair -> any
;; Whether it looks like a clause of `case`, whose symbols are data.
(define (case-data? clause)
  (define MOST-CHOICES 8)
  (define data (syntax->list (car clause)))
  (and data (eqv? (syntax-property (car clause) 'paren-shape) #f) (pair? data)
       (andmap identifier? data) (<= (length data) MOST-CHOICES)))

;; any -> any
;; A template or a pattern becomes an example of itself.
(define (without-holes datum)
  (cond [(form? datum '(unquote)) "a"]
        [(not (pair? datum)) datum]
        [(form? (cdr datum) '(unquote)) (list (without-holes (car datum)) "a")]
        [(form? (car datum) '(unquote-splicing)) (cons "a" (without-holes (cdr datum)))]
        [else (cons (without-holes (car datum)) (without-holes (cdr datum)))]))

;; ---- Data files

;; path -> boolean
(define (visible? path) (not (regexp-match? #rx#"/[.][^/]*$" (path->bytes path))))

;; path -> (or/c string #f)
(define (small-text file)
  (define TOO-LARGE 400)
  (with-handlers ([exn:fail? (λ (_) #f)])
    (and (visible? file) (not (regexp-match? #rx#"[.](rkt|scrbl)$" (path->bytes file)))
         (eq? (file-or-directory-type file) 'file) (< 0 (file-size file) TOO-LARGE)
         (bytes->string/utf-8 (file-text file)))))

;; path -> (listof string)
(define (texts-below folder)
  (define-values (MOST-FILES MOST-TEXTS) (values 3000 300))
  (define (open? path) (and (visible? path) (memq 'read (file-or-directory-permissions path))))
  (define files (for/list ([file (in-directory folder open?)] [_ MOST-FILES]) file))
  (define texts (filter-map small-text files))
  (take texts (min MOST-TEXTS (length texts))))
