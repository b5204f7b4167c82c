(define-constant-mutator (similar v)
  [1            #:-> 0]
  [(? integer?) #:-> (add1 v)]
  [(? number?)  #:-> (- v)]
  [(? number?)  #:-> (- -1 v)])

(define-constant-mutator (type-level v)
  #:type "constant-swap"
  [(? boolean?)                         #:-> (not v)]
  [(? boolean?)                         #:-> (if v 1 0)]
  [(? number?)                          #:-> (- v)]
  [(? integer?)                         #:-> (exact->inexact v)]
  [(and (? number?) (? zero?))          #:-> 1]
  [(and (? number?) (? (negate zero?))) #:-> 0]
  [(? real?)                            #:-> (* 1.0+0.0i v)]
  [(? number?)                          #:-> #f]
  [(? string?)                          #:-> (string->bytes/utf-8 v)])

(define-id-mutator comparisons
  [< #:<-> <=] [> #:<-> >=] [< #:<-> >] [= #:<-> <=] [= #:<-> >=])
