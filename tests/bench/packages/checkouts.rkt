#lang racket
;; A benchmark's own copies of the checkouts that the user names.

(require "../../audit/copies.rkt" "../support/measure.rkt" "commands.rkt")

(provide (contract-out
          [setting (-> string? natural? natural? natural?)]
          [fresh-copy (-> path? path?)]
          [variables-for (-> path? environment-variables?)]
          [command-in (-> path? (listof path-string?))]
          [run-in (->* (path? string?) #:rest (listof path-string?) outcome?)]
          [with-checkout (-> string? (-> path? any) any)]))

;; string natural natural -> natural
(define (setting name default least)
  (define number (string->number (or (getenv name) (~a default))))
  (unless (and (natural? number) (>= number least))
    (raise-user-error 'bench "~a must be a whole number, at least ~a" name least))
  number)

;; path -> path
;; The copy keeps the checkout's name, which may be that of its collection.
(define (fresh-copy checkout)
  (define folder (make-temporary-directory #:base-dir (current-directory)))
  (define project (build-path folder (file-name-from-path checkout)))
  (output-of "cp" "-a" (normalize-path checkout) project)
  (output-of "find" project "-type" "d" "(" "-name" "compiled" "-o" "-name" "sxmut.out" ")" "-prune"
             "-exec" "rm" "-r" "{}" "+")
  project)

;; path -> environment-variables
;; PLTCOLLECTS comes before any link, and may hold another copy of this package for the others.
(define (variables-for project)
  (define variables (environment-variables-copy (current-environment-variables)))
  (when (getenv "PLTCOLLECTS")
    (define roots
      (for/list ([collection (declared-collections project)] #:when (eq? (car collection) 'multi))
        (~a (cdr collection) ":")))
    (parameterize ([current-environment-variables variables])
      (putenv "PLTCOLLECTS" (string-append* (append roots (list (getenv "PLTCOLLECTS")))))))
  variables)

;; path -> (listof path-string)
;; Gives the words that start a command in the copy. Its own collections come first.
(define (command-in project)
  (define collections (or (environment-variables-ref (variables-for project) #"PLTCOLLECTS") ""))
  (list "env" "-C" project (~a "PLTCOLLECTS=" (path-only project) ":" collections)))

;; path string path-string ... -> outcome
(define (run-in project . command) (run-command (append (command-in project) command)))

;; string (path -> any) -> any
;; Calls the function in a scratch folder with the checkout that the variable names, if it is set.
(define (with-checkout variable measure)
  (match (getenv variable)
    [(or #f "") (progress "this benchmark needs ~a=dir, so it is skipped" variable)]
    [(? directory-exists? (app normalize-path checkout)) (with-scratch (λ () (measure checkout)))]
    [other (raise-user-error 'bench "~a is no folder" other)]))
