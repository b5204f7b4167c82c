;; Typed Racket's types, and those of its common functions.

;; Among the operands of a macro, these are presumed to be types and no contracts.
(define-form ((~or -> ->* case-> U All Listof Vectorof Sequenceof Pairof Option Values) type ...)
  #:type)

;; (sorts (SORT ...) TYPE ...). A number is exact or a flonum, and may be zero, negative or a fraction.
(sorts (exact) Positive-Integer Exact-Positive-Integer Positive-Fixnum Positive-Index Positive-Byte)
(sorts (exact zero) Natural Index Byte Nonnegative-Integer Exact-Nonnegative-Integer
       Nonnegative-Fixnum)
(sorts (exact zero negative) Integer Fixnum)
(sorts (exact zero negative fraction) Exact-Rational)
(sorts (flonum fraction) Positive-Flonum Positive-Float)
(sorts (flonum fraction zero) Nonnegative-Flonum Nonnegative-Float)
(sorts (flonum fraction zero negative) Flonum Float Inexact-Real)
(sorts (exact flonum fraction) Positive-Real)
(sorts (exact flonum fraction zero) Nonnegative-Real)
(sorts (exact flonum fraction zero negative) Real Number Complex)
(sorts (exact flonum zero negative fraction true false void string symbol list vector procedure other)
       Any)
(sorts (true false) Boolean)
(sorts (false) False)
(sorts (void) Void)
(sorts (string) String)
(sorts (symbol) Symbol)
(sorts (list) Listof List List* Pairof Pair Null)
(sorts (vector) Vectorof Vector VectorTop Mutable-Vectorof Immutable-Vectorof)
(sorts (procedure) Procedure Parameterof Parameter)
(sorts (other) Char Bytes Keyword Path FlVector FxVector HashTable Immutable-HashTable
       Mutable-HashTable Setof Boxof Promise Input-Port Output-Port Instance)
(sorts (exact zero string list vector other) Sequenceof)

;; (typed TYPE NAME ...). A type here may be wider than the real one, but never narrower.
(typed (-> Number * Number) + - * / add1 sub1 min max abs sqr sqrt exp log expt sin cos tan atan
       floor ceiling round truncate magnitude exact->inexact inexact->exact)
(typed (-> Number * Boolean) = < <= > >= zero? positive? negative?)
(typed (-> Integer * Integer) quotient remainder modulo bitwise-and bitwise-ior bitwise-xor
       arithmetic-shift fx+ fx- fx* fxmin fxmax fxquotient fxremainder fxmodulo unsafe-fx+
       unsafe-fx- unsafe-fx*)
(typed (-> Integer * Boolean) even? odd? fx= fx< fx<= fx> fx>=)
(typed (-> Flonum * Flonum) fl+ fl- fl* fl/ flabs flsqrt flexp fllog flexpt flsin flcos flmin flmax
       flfloor flceiling flround)
(typed (-> Flonum * Boolean) fl= fl< fl<= fl> fl>=)
(typed (-> Real Flonum) fl ->fl fx->fl real->double-flonum)
(typed (-> Any * Boolean) not eq? eqv? equal? null? empty? pair? list? number? string? symbol?)
(typed (-> Any * Void) void)
(typed (-> Any * Procedure) lambda λ lambda: λ: opt-lambda: case-lambda case-lambda:)

(typed (-> Any * List) list cons)
(typed (-> List * List) append reverse)
(typed (-> List Any) car cdr first rest second last)
(typed (-> List Integer Any) list-ref list-tail take drop)
(typed (-> List Procedure List) sort)
(typed (-> Procedure List * Any) map filter for-each andmap ormap)
(typed (-> Procedure Any List * Any) foldl foldr)
(typed (-> Procedure Any * Any) apply)
(typed (-> Integer Procedure Any) build-list build-vector)
(typed (-> Any Integer) length vector-length string-length flvector-length hash-count)
(typed (-> Any * Vector) vector)
(typed (-> Integer Any Vector) make-vector)
(typed (-> Vector Integer Any Any) vector-ref vector-set! unsafe-vector-ref unsafe-vector-set!)
(typed (-> FlVector Integer Flonum Any) flvector-ref flvector-set! unsafe-flvector-ref
       unsafe-flvector-set!)
(typed (-> HashTable Any * Any) hash-ref hash-set hash-set! hash-has-key? hash-remove)
(typed (-> String * String) string-append)
(typed (-> String Any * String) format)
(typed (-> String Any * Void) printf)
(typed (-> String Integer * Any) substring string-ref)
