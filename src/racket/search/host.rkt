#lang racket/base
;; A host is a test file that can take new checks. They go after its last one, in that one's style.

(require racket/list racket/string "../worker/project.rkt" "../worker/setting.rkt"
         "expressions.rkt")
(provide (struct-out host) read-host new-host check-form? teaching-host? program-host?
         insertion-for submodule? body-of)

(struct host
  (path
   text       ; its bytes
   language   ; of the module that holds the checks
   submodule? ; whether that is a submodule which cannot see the file's definitions
   forms      ; that module's forms as data, with those of its `test` submodule
   style      ; 'check, 'named, 'teaching or 'plai
   new?       ; whether the checks need a `test` submodule around them
   position   ; after which new checks go, as the reader counts
   line       ; of that position
   offset     ; the byte at which new checks go
   indent))   ; the white space before each of their lines

;; host -> boolean
(define (teaching-host? host) (eq? (host-style host) 'teaching))

;; host -> any
;; Whether its checks stand in a module that is more than a test file.
(define (program-host? host)
  (define source (source-at (host-path host)))
  (and (not (host-submodule? host))
       (or (host-new? host)
           (and source (source-switches source))
           (let-values ([(variables macros) (module->exports (host-path host))])
             (pair? (append variables macros))))))

;; ---- Finding the place

;; any -> any
(define (check-form? e)
  (and (pair? e) (symbol? (car e))
       (regexp-match? #rx"^(check|test)($|[-/])" (symbol->string (car e)))
       (not (eq? (car e) 'test-suite))))

;; any symbol -> any
(define (submodule? e name)
  (and (form? e '(module module* module+)) (pair? (cdr e)) (eq? (cadr e) name)))

;; list -> any
;; A check in such a form may run many times or never, or see names that no search can.
(define (closed? e)
  (and (symbol? (car e))
       (or (regexp-match? #rx"^(let|for|quasi|define-(?!test-suite))" (symbol->string (car e)))
           (memq (car e) '(lambda λ quote if when unless cond case match parameterize struct))
           (and (eq? (car e) 'define) (pair? (cdr e)) (pair? (cadr e))))))

;; syntax (listof syntax) boolean -> (or/c (listof syntax) #f)
;; Gives the last check, followed by the forms around it. With `any?` a closed form that holds a
;; check counts as one.
(define (last-check form around any?)
  (define items (syntax->list form))
  (define start (and items (map syntax->datum (take items (min 2 (length items))))))
  (define (here) (and (syntax-span form) (cons form around)))
  (cond [(or (not (pair? items)) (submodule? start 'main)) #f]
        [(check-form? start) (here)]
        [(closed? start) (and any? (holds-check? (syntax->datum form)) (here))]
        [else (ormap (λ (item) (last-check item (cons form around) any?)) (reverse items))]))

;; any -> any
;; Only rackunit's usual checks count, as a program may name its own functions in the same way.
(define (holds-check? e)
  (and (list? e) (not (literal? e))
       (or (form? e '(check-equal? check-eqv? check-eq? check-true check-false check-exn check-=
                                   check-pred test-case test-equal?))
           (ormap holds-check? e))))

;; syntax -> (listof syntax)
;; Gives the forms of a module.
(define (body-of module)
  (define forms (cdddr (syntax->list module)))
  (if (and (= (length forms) 1) (form? (syntax->datum (car forms)) '(#%module-begin)))
      (cdr (syntax->list (car forms)))
      forms))

;; path -> (or/c host #f)
;; A `test` submodule comes first, since what looks like a check outside it may be the program's.
(define (read-host path)
  (define module (read-module path))
  (define forms (reverse (body-of module)))
  (define tests (filter (λ (form) (submodule? (syntax->datum form) 'test)) forms))
  (for*/first ([any? (in-list '(#f #t))]
               [form (in-list (append tests forms))]
               [found (in-value (last-check form '() any?))]
               #:when found)
    (host-after path module (car found) (cdr found))))

;; ---- Describing it

;; symbol list -> symbol
(define (style-of head forms)
  (cond [(and (not (memq 'rackunit (symbols-in forms)))
              (memq head '(check-expect check-error check-within check-satisfied check-random
                                        check-member-of check-range)))
         'teaching]
        [(memq head '(test test/exn test/pred)) 'plai]
        [(regexp-match? #rx"^test-" (symbol->string head)) 'named]
        [else 'check]))

;; bytes real -> (values natural natural)
;; Gives the byte offset and the line of one of the reader's positions.
(define (locate text position)
  (define in (open-input-bytes text))
  (port-count-lines! in)
  (let next ()
    (define-values (line _column here) (port-next-location in))
    (if (and (< here position) (char? (read-char in))) (next) (values (file-position in) line))))

;; bytes syntax (listof syntax) -> string
;; New checks line up with this one if its line opens the form around it, and else with its line.
(define (indent-of text check around)
  (define LONGEST-LINE 200)
  (define-values (start _) (locate text (syntax-position check)))
  (define before (car (regexp-match #rx#"[^\r\n]*$" text (max 0 (- start LONGEST-LINE)) start)))
  (define opened? (and (pair? around) (eqv? (syntax-line (car around)) (syntax-line check))))
  (define kept (if opened? before (car (regexp-match #rx#"^[ \t]*" before))))
  (regexp-replace* #rx"[^\t]" (bytes->string/utf-8 kept #\?) " "))

;; syntax -> any
(define (separate-module? form)
  (define e (syntax->datum form))
  (and (form? e '(module module*)) (caddr e)))

;; path syntax syntax (listof syntax) -> host
(define (host-after path module check around)
  (define text (file-text path))
  (define own (findf separate-module? around))
  (define forms (map syntax->datum (body-of (or own module))))
  (define position (+ (syntax-position check) (syntax-span check)))
  (define-values (end line) (locate text position))
  (define comment (regexp-match-positions #rx#"^[ \t]*;[^\r\n]*" text end))
  (host path text (caddr (syntax->datum (or own module))) (and own #t) forms
        (style-of (car (syntax->datum check)) forms)
        #f position line (if comment (cdar comment) end) (indent-of text check around)))

;; path -> (or/c host #f)
;; A module that no test loads can take rackunit's checks at its end.
(define (new-host path)
  (define module (read-module path))
  (define language (caddr (syntax->datum module)))
  (define text (file-text path))
  (define-values (end line) (locate text +inf.0))
  (and (memq language '(racket racket/base)) (regexp-match? #rx#"(?m:^#lang )" text)
       (host path text language #f (map syntax->datum (body-of module)) 'check
             #t +inf.0 line end "  ")))

;; ---- Adding checks

;; host -> (listof string)
;; Gives the lines before the first check. The first of them goes on from the host's own.
(define (opening-of host)
  (cond [(not (host-new? host)) '("")]
        [else `(,@(if (regexp-match? #rx#"\n$" (host-text host)) '("") '("" ""))
                "(module+ test" "  (require rackunit)")]))

;; host (listof string) -> (values bytes (listof natural))
;; Gives the text to insert, and the line on which each check then starts.
(define (insertion-for host checks)
  (define ending (if (regexp-match? #rx#"^[^\n]*\r\n" (host-text host)) "\r\n" "\n"))
  (define closing (if (host-new? host) (string-append ")" ending) ""))
  (define gap (if (eq? (host-style host) 'named) '("") '()))
  (define (indented line) (string-append (host-indent host) line))
  (define-values (lines starts)
    (for/fold ([lines (opening-of host)] [starts '()]) ([check (in-list checks)])
      (values (append lines gap (map indented (string-split check "\n")))
              (cons (+ (host-line host) (length lines) (length gap)) starts))))
  (values (string->bytes/utf-8 (string-join lines ending #:after-last closing)) (reverse starts)))
