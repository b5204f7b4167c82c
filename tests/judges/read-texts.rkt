#lang racket/base
;; Reads pairs from standard input: a module's text as a byte string, and then the list of its
;; forms, or #f if it should not read. Prints those that Racket reads otherwise, then their number.
(require racket/match)

(define (forms-of text)
  (define in (open-input-bytes text))
  (port-count-lines! in) ; as when a module is loaded; an @-expression's indentation depends on it
  (with-handlers ([exn:fail? (λ (_) #f)])
    (match (syntax->datum (parameterize ([read-accept-reader #t]) (read-syntax 'text in)))
      [(or `(module ,_ ,_ (#%module-begin ,forms ...)) `(module ,_ ,_ ,forms ...)) forms])))

(printf "~a judged\n"
        (for/sum ([text (in-port)])
          (define-values (claimed forms) (values (read) (forms-of text)))
          ;; Equal extflonums are not equal?.
          (unless (or (equal? claimed forms) (equal? (format "~s" claimed) (format "~s" forms)))
            (printf "~.s\n  is  ~.s\n  not ~.s\n" text forms claimed))
          1))
