#lang racket/base
;; Reads lines of "SYNTAX TAB PATTERN", where SYNTAX is rx, px, rx# or px#. Prints one character a
;; line, with nothing between: 1 if Racket compiles the pattern, else 0.

(define (compile syntax pattern)
  (case syntax
    [(#"rx") (regexp (bytes->string/utf-8 pattern))]
    [(#"px") (pregexp (bytes->string/utf-8 pattern))]
    [(#"rx#") (byte-regexp pattern)]
    [(#"px#") (byte-pregexp pattern)]))

(for ([line (in-bytes-lines)])
  (define fields (cdr (regexp-match #rx#"^(.*?)\t(.*)$" line)))
  (display (with-handlers ([exn:fail? (λ (e) 0)])
             (apply compile fields)
             1)))
