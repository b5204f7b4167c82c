#lang racket
;; One `sxmut run`, and what its notes say of its work.

(require (only-in "../support/measure.rkt" sxmut) "commands.rkt")

(provide (contract-out
          [struct run ([seconds real?] [megabytes (or/c real? #f)] [notes string?])]
          [run-sxmut (->* (path? path? exact-positive-integer?)
                          (#:memory? boolean? #:options (listof string?))
                          run?)]
          [share-reused (-> run? real?)]
          [share-not-compiled (-> run? (or/c real? #f))]))

(struct run (seconds megabytes notes))

(define JUDGED #px"sxmut: judged (\\d+) mutant")

;; The exit status would not do, as a project may set a `min-score`.
(define (run-sxmut project out jobs #:memory? [memory? #f] #:options [options '()])
  (match-define (outcome _ seconds megabytes notes)
    (run-command (list* "env" "-C" project sxmut "run" "--no-suggest" "-j" (~a jobs) "--out" out options)
                 #:memory? memory? #:echo? #t))
  (unless (regexp-match? JUDGED notes)
    (raise-user-error "`sxmut run` did not finish"))
  (run seconds megabytes notes))

;; run regexp -> natural
(define (total-of finished pattern)
  (apply + (map string->number (regexp-match* pattern (run-notes finished) #:match-select second))))

(define (share-reused finished)
  (define reused (total-of finished #px", reused (\\d+)"))
  (/ reused (+ reused (total-of finished JUDGED))))

;; Gives #f if all the mutants are in compile-time code.
(define (share-not-compiled finished)
  (define judged (total-of finished JUDGED))
  (define compiled (total-of finished #px"(\\d+) by (?:fork|command)"))
  (define compile-time (total-of finished #px"(\\d+) of those by fork (?:is|are) in compile-time code"))
  (and (> judged compile-time) (/ (- judged compiled) (- judged compile-time))))
