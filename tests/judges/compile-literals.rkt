#lang racket/base
;; Reads forms such as (values #rx"a+") and (pregexp "a+"), and counts those that give a regexp.
;; Racket's reader or the constructor raises an error on a pattern that does not compile.

(define constructors
  (hasheq 'values values 'regexp regexp 'pregexp pregexp
          'byte-regexp byte-regexp 'byte-pregexp byte-pregexp))

(printf "~a compiled\n"
        (for/sum ([form (in-port)])
          (define value (apply (hash-ref constructors (car form)) (cdr form)))
          (if (or (regexp? value) (byte-regexp? value)) 1 0)))
