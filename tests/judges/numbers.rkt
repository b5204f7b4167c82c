#lang racket/base
;; Answers each line of standard input with one of standard output:
;;   read TOKEN, read-exact TOKEN   the number, or symbol, extflonum or error
;;   OPERATION NUMBER ...           its result, or error
(require racket/extflonum racket/string)

(define (read-token token [decimals-inexact? #t])
  (define datum
    (parameterize ([read-decimal-as-inexact decimals-inexact?])
      (read (open-input-string token))))
  (cond [(symbol? datum) 'symbol] [(extflonum? datum) 'extflonum] [else datum]))

;; Part by part, since = raises an error on a large fixnum and an infinite complex number.
(define (compare a b)
  (cond [(and (= (real-part a) (real-part b)) (= (imag-part a) (imag-part b))) 'equal]
        [(not (and (real? a) (real? b))) 'none]
        [(< a b) 'less]
        [(> a b) 'greater]
        [else 'none]))

(define (classify number)
  (for/list ([holds? (list integer? real? exact? zero?)])
    (if (holds? number) 1 0)))

(define operations
  (hash "+" + "-" - "*" * "/" / "inexact" exact->inexact
        "compare" compare "eqv?" eqv? "classify" classify))

(define (answer name . tokens)
  (case name
    [("read") (read-token (car tokens))]
    [("read-exact") (read-token (car tokens) #f)]
    [else (apply (hash-ref operations name) (map read-token tokens))]))

(for ([line (in-lines)])
  (writeln (with-handlers ([exn:fail? (λ (_) 'error)])
             (apply answer (string-split line)))))
