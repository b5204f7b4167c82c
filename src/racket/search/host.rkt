#lang racket/base
;; A host is a test file that can take new checks. They go after its last one, in that one's style.

(require racket/list racket/string "../worker/project.rkt" "expressions.rkt")
(provide (struct-out host) read-host new-host check-form? body-of insertion-for)

(struct host
  (path
   text       ; its bytes
   language   ; of the module that holds the checks
   submodule? ; whether that is a submodule which cannot see the file's definitions
   forms      ; that module's forms as data, with those of its `test` submodule
   style      ; 'check, 'named, 'teaching or 'plai
   new?       ; whether the checks need a `test` submodule around them
   position   ; of the end of the last check, as the reader counts
   line       ; on which that ends
   offset     ; the byte at which new checks go
   indent))   ; the white space before each of their lines

;; any -> any
(define (check-form? e)
  (and (pair? e) (symbol? (car e))
       (regexp-match? #rx"^(check|test)($|[-/])" (symbol->string (car e)))
       (not (eq? (car e) 'test-suite))))

;; any -> any
;; A check in such a form may run many times or never, or see names that no search can.
(define (closed? e)
  (and (symbol? (car e))
       (or (regexp-match? #rx"^(let|for|quasi|define-(?!test-suite))" (symbol->string (car e)))
           (memq (car e) '(lambda λ quote if when unless cond case match parameterize struct))
           (and (eq? (car e) 'define) (pair? (cdr e)) (pair? (cadr e)))
           (and (memq (car e) '(module module* module+)) (pair? (cdr e)) (eq? (cadr e) 'main)))))

;; syntax (listof syntax) -> (or/c (listof syntax) #f)
;; Gives the last check, followed by the forms around it.
(define (last-check form around)
  (define items (syntax->list form))
  (define start (and items (map syntax->datum (take items (min 2 (length items))))))
  (cond [(not (pair? items)) #f]
        [(check-form? start) (and (syntax-span form) (cons form around))]
        [(closed? start) #f]
        [else (ormap (λ (item) (last-check item (cons form around))) (reverse items))]))

;; list -> list
;; Gives the forms of a module.
(define (body-of module)
  (define forms (cdddr module))
  (if (and (= (length forms) 1) (form? (car forms) '(#%module-begin))) (cdar forms) forms))

;; symbol list -> symbol
(define (style-of head forms)
  (cond [(and (not (memq 'rackunit (symbols-in forms)))
              (memq head '(check-expect check-error check-within check-satisfied check-random
                                        check-member-of check-range)))
         'teaching]
        [(memq head '(test test/exn test/pred)) 'plai]
        [(regexp-match? #rx"^test-" (symbol->string head)) 'named]
        [else 'check]))

;; bytes natural -> (values natural natural)
;; Gives the byte offset and the line of one of the reader's positions.
(define (locate text position)
  (define in (open-input-bytes text))
  (port-count-lines! in)
  (let next ()
    (define-values (line _column here) (port-next-location in))
    (if (and (< here position) (char? (read-char in))) (next) (values (file-position in) line))))

;; path -> (or/c host #f)
(define (read-host path)
  (define module (read-module path))
  (define found (ormap (λ (form) (last-check form '())) (reverse (cdddr (syntax->list module)))))
  (and found (host-around path module (car found) (map syntax->datum (cdr found)))))

;; path syntax syntax list -> host
(define (host-around path module check around)
  (define text (file-text path))
  (define own (findf (λ (e) (and (form? e '(module module*)) (caddr e))) around))
  (define holder (or own (syntax->datum module)))
  (define position (+ (syntax-position check) (syntax-span check)))
  (define-values (start _) (locate text (syntax-position check)))
  (define-values (end line) (locate text position))
  (define before (car (regexp-match #rx#"[^\r\n]*$" text (max 0 (- start 200)) start)))
  (define comment (regexp-match-positions #rx#"^[ \t]*;[^\r\n]*" text end))
  (host path text (caddr holder) (and own #t) (body-of holder)
        (style-of (syntax-e (car (syntax->list check))) (body-of holder))
        #f position line (if comment (cdar comment) end)
        (regexp-replace* #rx"[^\t]" (bytes->string/utf-8 before #\?) " ")))

;; path -> (or/c host #f)
;; A module that no test loads can take rackunit's checks at its end.
(define (new-host path)
  (define module (syntax->datum (read-module path)))
  (define text (file-text path))
  (define-values (end line) (locate text +inf.0))
  (and (memq (caddr module) '(racket racket/base)) (regexp-match? #rx#"(?m:^#lang )" text)
       (host path text (caddr module) #f (body-of module) 'check #t +inf.0 line end "  ")))

;; host (listof string) -> (values bytes (listof natural))
;; Gives the text to insert, and the line on which each check then starts.
(define (insertion-for host checks)
  (define ending (if (regexp-match? #rx#"^[^\n]*\r\n" (host-text host)) "\r\n" "\n"))
  (define gap (if (eq? (host-style host) 'named) 1 0))
  (define opening
    (cond [(not (host-new? host)) '("")]
          [else `(,@(if (regexp-match? #rx#"\n$" (host-text host)) '("") '("" ""))
                  "(module+ test" "  (require rackunit)")]))
  (for/fold ([text (string-join opening ending)] [starts '()]
             [line (+ (host-line host) (length opening) -1)]
             #:result (values (string->bytes/utf-8 (if (host-new? host) (string-append text ")" ending) text))
                              (reverse starts)))
            ([check (in-list checks)])
    (define lines (string-split check "\n"))
    (values (string-append* text (if (zero? gap) "" ending)
                            (map (λ (next) (string-append ending (host-indent host) next)) lines))
            (cons (+ line gap 1) starts)
            (+ line gap (length lines)))))
