;; What is known of standard procedures.

;; ---- Pure procedures: a call has no effect, and calls none of its operands ----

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
      format char<? char<=? char>? char>=? string<? string<=? string>? string>=? char-alphabetic?
      char-numeric? char-whitespace? char-lower-case? char-upper-case? char-upcase char-downcase
      string->list list->string vector->list list->vector make-string string-prefix? string-suffix?
      string-contains? take drop take-right drop-right hash-has-key? hash-keys hash-values
      exact-integer? exact-nonnegative-integer? exact-positive-integer? keyword? bytes? hash?
      eof-object? in-range in-naturals in-list in-vector in-string in-bytes)

;; ---- Procedures that have no effect but to call their operand number N ----

(calls 1 map andmap ormap filter filter-not filter-map append-map findf count foldl foldr apply)
(calls 2 build-list build-string build-vector)
(calls 3 member assoc hash-ref)

;; ---- Which operands could be taken for each other ----

;; Any operand may stand in the place of another, however the two are written.
(alike-operands - / < <= > >= fl- fl/ fl< fl<= fl> fl>= fx- fx< fx<= fx> fx>= quotient
                remainder modulo expt atan arithmetic-shift char<? char<=? char>? char>=? string<?
                string<=? string>? string>=? cons mcons list list* vector values append string-append
                bytes-append vector-append string-prefix? string-suffix? string-contains?
                set-subtract subset? range in-range)

;; The first operand has a type of its own, as a table has beside its key.
(first-operand-apart apply map for-each andmap ormap filter filter-not filter-map append-map findf
                     count foldl foldr sort argmin argmax member memq memv assoc assq assv remove
                     remq list-ref list-tail list-set take drop take-right drop-right split-at
                     build-list build-string build-vector make-string vector-ref vector-set!
                     string-ref string-set! substring string-join bytes-ref bytes-set! subbytes
                     hash-ref hash-ref! hash-set hash-set! hash-remove hash-remove! hash-update
                     hash-update! hash-has-key? hash-map hash-for-each dict-ref dict-set dict-set!
                     dict-has-key? set-add set-add! set-remove set-remove! set-member? set-box!
                     format printf eprintf fprintf display displayln write write-string write-char
                     write-byte write-bytes format-id datum->syntax)
