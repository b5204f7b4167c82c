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

;; syntax -> boolean
(define (defines-function? form)
  (and (regexp-match? #px"^define(?!-|/match)" (head-of form))
       (match (items-of form)
         [(list _ header _ ..1) (pair? (syntax-e header))]
         [_ #f])))

;; syntax -> (listof syntax); these are the functions that define no other.
(define (innermost-functions form)
  (match (append-map innermost-functions (items-of form))
    ['() (if (defines-function? form) (list form) '())]
    [inner inner]))

;; connection string syntax -> (or/c natural +inf.0 #f)
;; Gives how many tests reach the function, or +inf.0 if the run does not say. Gives #f if none of
;; its mutants was killed.
(define (tests-reaching store path function)
  (define count
    (query-value store
                 (~a "SELECT iif(max(mutants.status = 'killed'), max(json_array_length(reached_by)), -1)"
                     " FROM files JOIN edits USING (file) JOIN mutants USING (file, number)"
                     " JOIN verdicts USING (id) WHERE path = ? AND start > ? AND start < ?")
                 path (start-of function) (end-of function)))
  (case count [(-1) #f] [(0) +inf.0] [else count]))

;; It puts `(void)` before the function's last form, where no contract or type can stand.
(define (leaf-edit project store)
  (define choices
    (for*/list ([path (query-list store "SELECT path FROM files ORDER BY path")]
                [function (append-map innermost-functions (forms-in (build-path project path)))]
                [count (in-value (tests-reaching store path function))]
                #:when count)
      (cons count (edit path (start-of (last (items-of function))) #"(void) "))))
  (and (pair? choices) (cdr (argmin car choices))))
