;; What is known of standard procedures. Every name here is pure: a call has no effect, and calls
;; none of its operands.

;; Floating-point sums and products depend on their grouping, and (max 0.0 -0.0) on its order.
(first-two-commute + * fl+ fl* gcd lcm)
(commutative = eq? eqv? equal? fx= fl= fx=? fl=? boolean=? symbol=? char=? char-ci=? string=?
             string-ci=? bytes=? bitwise-and bitwise-ior bitwise-xor fxand fxior fxxor logand logior
             logxor)

(arity 1 car cdr caar cadr cdar cddr first second third rest last add1 sub1 abs not zero? even? odd?
       positive? negative? null? pair? empty? cons? length reverse floor ceiling round sqr sqrt)
(arity 2 cons quotient remainder modulo list-ref)

(pure - / < <= > >= min max expt exp log sin cos tan atan truncate square numerator denominator
      exact->inexact inexact->exact exact inexact 1+ 1- fl- fl/ fx+ fx- fx* arithmetic-shift
      number? integer? real? symbol? string? char? boolean? list? vector? procedure?
      caddr cdddr cadddr fourth list list* append list-tail memq memv assq assv
      vector vector-ref vector-length unbox bytes-ref bytes-length hash-count
      string string-ref string-length substring string-append string-upcase string-downcase
      string-join symbol->string string->symbol number->string string->number char->integer
      integer->char keyword->string path->string syntax-e syntax->datum object-name ~a ~s ~v ~e
      format)
