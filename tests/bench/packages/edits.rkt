#lang racket
;; Small edits that a programmer makes between two runs. Each chooses its place from the last run,
;; and is #f if the project has no such place.

(require db (only-in "cold.rkt" test-files))

(provide (contract-out
          [struct edit ([path string?] [offset natural?] [text bytes?])]
          [apply-edit! (-> path? edit? void?)]
          [appended-comment (-> path? connection? edit?)]
          [one-more-check (-> path? connection? (or/c edit? #f))]
          [leaf-edit (-> path? connection? (or/c edit? #f))]))

;; The text is inserted at this byte of the file.
(struct edit (path offset text))

(define (apply-edit! project change)
  (match-define (edit path offset text) change)
  (define old (file->bytes (build-path project path)))
  (display-to-file (bytes-append (subbytes old 0 offset) text (subbytes old offset))
                   (build-path project path) #:exists 'truncate))

;; ---- Reading. The port does not count lines, so positions are in bytes.

;; path -> (listof syntax); a file in another notation has no forms.
(define (forms-in file)
  (with-handlers ([exn:fail:read? (const '())])
    (call-with-input-file* file
      (λ (in)
        (regexp-try-match #px#"^(?:\\s|;[^\n]*\n)*#lang[^\n]*" in)
        (port->list (λ (in) (read-syntax file in)) in)))))

;; syntax -> natural
(define (start-of form) (sub1 (syntax-position form)))
(define (end-of form) (+ (start-of form) (syntax-span form)))

;; syntax -> (listof syntax)
(define (items-of form) (or (syntax->list form) '()))

;; syntax -> string
(define (head-of form)
  (match (syntax-e form)
    [(cons (? identifier? head) _) (symbol->string (syntax-e head))]
    [_ ""]))

;; ---- The edits

;; It goes at the end of the file with the most mutants.
(define (appended-comment project store)
  (define path
    (query-value store (~a "SELECT path FROM mutants JOIN files USING (file) WHERE status != 'pruned'"
                           " GROUP BY file ORDER BY count(*) DESC, path LIMIT 1")))
  (edit path (file-size (build-path project path)) #"\n;; This is a comment.\n"))

;; These forms take any number of checks in a row.
(define SEQUENCES
  (string-split "module module+ module* begin let let* parameterize test-case test-begin test-suite"))

;; syntax -> (listof syntax)
(define (checks-in form)
  (cond [(regexp-match? #px"^check(-|$)" (head-of form)) (list form)]
        [(member (head-of form) SEQUENCES) (append-map checks-in (items-of form))]
        [else '()]))

;; It repeats the last check of the file with the most tests.
(define (one-more-check project store)
  (for/or ([path (test-files store)])
    (define file (build-path project path))
    (match (append-map checks-in (forms-in file))
      [(list _ ... check)
       (edit path (end-of check)
             (bytes-append #"\n" (subbytes (file->bytes file) (start-of check) (end-of check))))]
      ['() #f])))

;; These definitions have a killed mutant. Those that the fewest tests reach come first, and last
;; those of which that is not known.
(define TESTED-DEFINITIONS
  (~a "SELECT path, form FROM mutants JOIN files USING (file) JOIN verdicts USING (id)"
      " WHERE mutants.status != 'pruned' GROUP BY file, form HAVING max(mutants.status = 'killed')"
      " ORDER BY nullif(max(json_array_length(reached_by)), 0) NULLS LAST, path, form"))

;; syntax string -> boolean
(define (defines-function? form name)
  (and (regexp-match? #px"^define(?!-|/match)" (head-of form))
       (match (items-of form)
         [(list _ header _ ..1) (equal? (head-of header) name)]
         [_ #f])))

;; It puts `(void)` before the last form of a function, where no contract or type can stand.
(define (leaf-edit project store)
  (for*/first ([row (query-rows store TESTED-DEFINITIONS)]
               [form (forms-in (build-path project (vector-ref row 0)))]
               #:when (defines-function? form (vector-ref row 1)))
    (edit (vector-ref row 0) (start-of (last (items-of form))) #"(void) ")))
