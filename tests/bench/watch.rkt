#lang racket
;; The time from a saved check to its closed gap under `sxmut watch`, on a copy of the checkout
;; $PACKAGE, beside `raco test` on that file. docs/benchmarks.md gives the method.

(require json "support/measure.rkt" "packages/checkouts.rkt" "packages/commands.rkt")

(define count (setting "CHECKS" 9 1))
(define WARMING-SECONDS 8)

;; path string ... -> string
(define (suggested project . options)
  (define file (path->complete-path "suggested"))
  (apply run-in project "sh" "-c" "\"$@\" >\"$0\"" file sxmut "suggest" "--seconds" "40" options)
  (file->string file))

;; string string -> string
;; The check goes after the last one outside a macro, or else at the end of the `test` submodule.
(define (with-check text check)
  (define in (open-input-string text))
  (define module (parameterize ([read-accept-reader #t]) (read-syntax #f in)))
  (define (end-of form) (+ (syntax-position form) (syntax-span form) -1))
  (define (end-of-last form)
    (match (syntax->datum form)
      [(cons (app ~a (regexp #rx"^define-syntax")) _) #f]
      [(cons (app ~a (regexp #px"^(check|test)-(?!suite)")) _) (end-of form)]
      [(list* (or 'module 'module+) 'test _)
       (or (ormap end-of-last (reverse (syntax->list form))) (sub1 (end-of form)))]
      [_ (ormap end-of-last (reverse (or (syntax->list form) '())))]))
  (define bytes (string->bytes/utf-8 text))
  (~a (subbytes bytes 0 (end-of-last module)) "\n" check (subbytes bytes (end-of-last module))))

;; path path string -> (values real boolean)
;; Also tells whether the gap closed before the run that follows the save had ended.
(define (seconds-to-close project file text)
  (define-values (in out) (make-pipe))
  (define (await pattern) (car (regexp-match pattern in)))
  (match-define (list #f #f _ #f control)
    (apply process*/ports out (open-input-string "") 'stdout (find-executable-path "bash")
           "-c" "exec \"$@\"" "bash" (append (command-in project) (list sxmut "watch" "--no-suggest"))))
  (unless (equal? (await #px"judged \\d+") #"judged 0") (progress "the run was not reused"))
  (await #rx"waiting for a save")
  (sleep WARMING-SECONDS)
  (define start (current-inexact-milliseconds))
  (display-to-file text file #:exists 'truncate)
  (define first-word (await #rx"Closed:|judged|tests fail"))
  (define early? (equal? first-word #"Closed:"))
  (when (equal? first-word #"tests fail") (error 'bench "the check fails in ~a" file))
  (begin0 (values (/ (- (current-inexact-milliseconds) start) 1000) early?)
          (control 'kill)
          (control 'wait)))

;; path path string -> (values real real)
;; Gives the seconds of `raco test` on the file as it was just saved, and once it is compiled.
(define (test-seconds project file text)
  (run-in project "raco" "make" file)
  (sleep 1) ; Racket compares times in whole seconds.
  (display-to-file text file #:exists 'truncate)
  (define saved (outcome-seconds (run-in project "raco" "test" file)))
  (run-in project "raco" "make" file)
  (values saved (outcome-seconds (run-in project "raco" "test" file))))

;; path -> void
(define (measure-checks checkout)
  (define-values (project cold) (values (fresh-copy checkout) (fresh-copy checkout)))
  (progress "~a" (outcome-notes (run-in project sxmut "run" "--no-suggest")))
  (define checks (map string->jsexpr (string-split (suggested project "--format" "jsonl") "\n")))
  (output-of "cp" "-a" (build-path project "sxmut.out") "results")
  (print-heading "File" "Mutants" "Closed after, s" "Before the run" "× raco test" "× once compiled")
  (define ratios
    (for/list ([number (in-range 0 (length checks) (max 1 (/ (length checks) count)))])
      (define check (list-ref checks (floor number)))
      (define name (hash-ref check 'test_file))
      (define old (file->string (build-path checkout name)))
      (define text (with-check old (hash-ref check 'text)))
      (define-values (seconds early?) (seconds-to-close project (build-path project name) text))
      (define-values (saved compiled) (test-seconds cold (build-path cold name) text))
      (display-to-file old (build-path project name) #:exists 'truncate)
      (delete-directory/files (build-path project "sxmut.out"))
      (output-of "cp" "-a" "results" (build-path project "sxmut.out"))
      (print-row name (length (hash-ref check 'kills)) (decimal seconds 2) (if early? "yes" "no")
                 (decimal (/ seconds saved) 2) (decimal (/ seconds compiled) 2))
      (list (/ seconds saved) (/ seconds compiled))))
  (apply print-row "median" "" "" ""
         (for/list ([column (apply map list ratios)]) (decimal (median column) 2))))

(module+ main (with-checkout "PACKAGE" measure-checks))
