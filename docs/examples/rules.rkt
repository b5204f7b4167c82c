#lang racket
(require mutate syntax/parse)

;; One name for another.
(define-id-mutator list-end-swap
  [first #:<-> last]
  [cadr #:-> car])

;; One constant for another.
(define-constant-mutator (scale-number v)
  [(? integer?) #:-> (* v 10)]
  [(? flonum?) #:-> (round v)])

;; One shape for another.
(define-simple-mutator (if-swap stx)
  #:pattern ({~datum if} c t e)
  #'(if c e t))

;; With `...`, a guard, and two mutants.
(define-simple-mutator (format-argument-drop stx)
  #:pattern ({~datum format} text:str argument ... final)
  #:when (non-empty-string? (syntax->datum #'text))
  (stream #'(format text argument ... "")
          #'text))
