;; Scheme's standards, Guile and some SRFIs, written as in racket-exports.rktd.

;; What a program or a library has before its imports.
(library (program r6rs r7rs) () begin cond-expand define-library export import library)
(library (r5rs) () * + - / < <= = > >= abs acos and angle append apply asin assoc assq assv atan
  begin boolean? caaaar caaadr caaar caadar caaddr caadr caar cadaar cadadr cadar caddar cadddr
  caddr cadr call-with-current-continuation call-with-input-file call-with-output-file
  call-with-values car case cdaaar cdaadr cdaar cdadar cdaddr cdadr cdar cddaar cddadr cddar cdddar
  cddddr cdddr cddr cdr ceiling char->integer char-alphabetic? char-ci<=? char-ci<? char-ci=?
  char-ci>=? char-ci>? char-downcase char-lower-case? char-numeric? char-ready? char-upcase
  char-upper-case? char-whitespace? char<=? char<? char=? char>=? char>? char? close-input-port
  close-output-port complex? cond cons cos current-error-port current-input-port current-output-port
  define define-syntax delay denominator display do dynamic-wind eof-object? eq? equal? eqv? eval
  even? exact->inexact exact? exp expt floor flush-output for-each force gcd if imag-part
  inexact->exact inexact? input-port? integer->char integer? lambda lcm length let let* let-syntax
  letrec letrec-syntax list list->string list->vector list-ref list-tail list? load log magnitude
  make-polar make-rectangular make-string make-vector map max member memq memv min modulo negative?
  newline not null? number->string number? numerator odd? open-input-file open-output-file or
  output-port? pair? peek-char positive? procedure? quasiquote quote quotient rational? rationalize
  read read-char real-part real? remainder reverse round set! set-car! set-cdr! sin sqrt string
  string->list string->number string->symbol string-append string-ci<=? string-ci<? string-ci=?
  string-ci>=? string-ci>? string-copy string-fill! string-length string-ref string-set! string<=?
  string<? string=? string>=? string>? string? substring symbol->string symbol? tan truncate values
  vector vector->list vector-fill! vector-length vector-ref vector-set! vector? with-input-from-file
  with-output-to-file write write-char zero?)
;; What a file with no imports is taken to mean by these, wherever it is loaded or included.
(library (loaded) (r5rs) case-lambda define-record-type define-values guard let*-values let-values
  letrec* parameterize unless when)
(library ((scheme base)) () * + - / < <= = > >= abs and append apply assoc assq assv begin
  binary-port? boolean=? boolean? bytevector bytevector-append bytevector-copy bytevector-copy!
  bytevector-length bytevector-u8-ref bytevector-u8-set! bytevector? caar cadr
  call-with-current-continuation call-with-port call-with-values call/cc car case cdar cddr cdr
  ceiling char->integer char-ready? char<=? char<? char=? char>=? char>? char? close-input-port
  close-output-port close-port complex? cond cond-expand cons current-error-port current-input-port
  current-output-port define define-record-type define-syntax define-values denominator do
  dynamic-wind eof-object eof-object? eq? equal? eqv? error error-object-irritants
  error-object-message error-object? even? exact exact-integer-sqrt exact-integer? exact? expt
  features file-error? floor floor-quotient floor-remainder floor/ flush-output-port for-each gcd
  get-output-bytevector get-output-string guard if inexact inexact? input-port-open? input-port?
  integer->char integer? lambda lcm length let let* let*-values let-syntax let-values letrec letrec*
  letrec-syntax list list->string list->vector list-copy list-ref list-set! list-tail list?
  make-bytevector make-list make-parameter make-string make-vector map max member memq memv min
  modulo negative? newline not null? number->string number? numerator odd? open-input-bytevector
  open-input-string open-output-bytevector open-output-string or output-port-open? output-port?
  pair? parameterize peek-char peek-u8 port? positive? procedure? quasiquote quote quotient raise
  raise-continuable rational? rationalize read-bytevector read-bytevector! read-char read-error?
  read-line read-string read-u8 real? remainder reverse round set! set-car! set-cdr! square string
  string->list string->number string->symbol string->utf8 string->vector string-append string-copy
  string-copy! string-fill! string-for-each string-length string-map string-ref string-set!
  string<=? string<? string=? string>=? string>? string? substring symbol->string symbol=? symbol?
  syntax-rules textual-port? truncate truncate-quotient truncate-remainder truncate/ u8-ready?
  unless utf8->string values vector vector->list vector->string vector-append vector-copy
  vector-copy! vector-fill! vector-for-each vector-length vector-map vector-ref vector-set! vector?
  when with-exception-handler write-bytevector write-char write-string write-u8 zero?)
(library ((scheme cxr)) () caaaar caaadr caaar caadar caaddr caadr cadaar cadadr cadar caddar cadddr
  caddr cdaaar cdaadr cdaar cdadar cdaddr cdadr cddaar cddadr cddar cdddar cddddr cdddr)
(library ((scheme char)) () char-alphabetic? char-ci<=? char-ci<? char-ci=? char-ci>=? char-ci>?
  char-downcase char-foldcase char-lower-case? char-numeric? char-upcase char-upper-case?
  char-whitespace? digit-value string-ci<=? string-ci<? string-ci=? string-ci>=? string-ci>?
  string-downcase string-foldcase string-upcase)
(library ((scheme write)) () display write)
(library ((scheme read)) () read)
(library ((scheme inexact)) () acos asin atan cos exact exp finite? inexact infinite? log nan? sin
  sqrt tan)
(library ((scheme lazy)) () delay delay-force force promise?)
(library ((scheme case-lambda)) () case-lambda)
(library ((scheme file)) () call-with-input-file call-with-output-file delete-file file-exists?
  open-input-file open-output-file with-input-from-file with-output-to-file)
(library ((scheme process-context)) () command-line exit)
(library ((rnrs base) (rnrs base (6))) () * + - / < <= = > >= abs acos and angle append apply asin
  assert assertion-violation atan begin boolean=? boolean? caaaar caaadr caaar caadar caaddr caadr
  caar cadaar cadadr cadar caddar cadddr caddr cadr call-with-current-continuation call-with-values
  call/cc car case cdaaar cdaadr cdaar cdadar cdaddr cdadr cdar cddaar cddadr cddar cdddar cddddr
  cdddr cddr cdr ceiling char->integer char<=? char<? char=? char>=? char>? char? complex? cond cons
  cos define define-syntax denominator div div-and-mod div0 div0-and-mod0 dynamic-wind eq? equal?
  eqv? error even? exact exact-integer-sqrt exact? exp expt finite? floor for-each gcd if imag-part
  inexact inexact? infinite? integer->char integer-valued? integer? lambda lcm length let let*
  let*-values let-syntax let-values letrec letrec* letrec-syntax list list->string list->vector
  list-ref list-tail list? log magnitude make-polar make-rectangular make-string make-vector map max
  min mod mod0 nan? negative? not null? number->string number? numerator odd? or pair? positive?
  procedure? quasiquote quote rational-valued? rational? rationalize real-part real-valued? real?
  reverse round set! sin sqrt string string->list string->number string->symbol string-append
  string-copy string-for-each string-length string-ref string<=? string<? string=? string>=?
  string>? string? substring symbol->string symbol=? symbol? syntax-rules tan truncate values vector
  vector->list vector-fill! vector-for-each vector-length vector-map vector-ref vector-set! vector?
  zero?)
(library ((rnrs control) (rnrs control (6))) () case-lambda do unless when)
(library ((rnrs lists) (rnrs lists (6))) () assoc assp assq assv cons* exists filter find fold-left
  fold-right for-all member memp memq memv partition remove remp remq)
(library ((rnrs mutable-pairs) (rnrs mutable-pairs (6))) () set-car! set-cdr!)
(library ((rnrs arithmetic fixnums) (rnrs arithmetic fixnums (6))) () fixnum? fx* fx+ fx- fx<=? fx<?
  fx=? fx>=? fx>? fxand fxarithmetic-shift fxarithmetic-shift-left fxarithmetic-shift-right fxdiv
  fxeven? fxior fxmax fxmin fxmod fxnegative? fxodd? fxpositive? fxxor fxzero?)
(library ((rnrs arithmetic flonums) (rnrs arithmetic flonums (6))) () fl* fl+ fl- fl/ fl<=? fl<?
  fl=? fl>=? fl>? flabs flceiling flcos fldiv fleven? flexp flexpt flfloor fllog flmax flmin flmod
  flnegative? flodd? flonum? flpositive? flround flsin flsqrt fltruncate flzero?)
(library ((rnrs arithmetic bitwise) (rnrs arithmetic bitwise (6))) () bitwise-and
  bitwise-arithmetic-shift bitwise-arithmetic-shift-left bitwise-arithmetic-shift-right
  bitwise-bit-field bitwise-bit-set? bitwise-ior bitwise-not bitwise-xor)
(library ((rnrs sorting) (rnrs sorting (6))) () list-sort vector-sort vector-sort!)
(library ((rnrs unicode) (rnrs unicode (6))) () char-alphabetic? char-ci<=? char-ci<? char-ci=?
  char-ci>=? char-ci>? char-downcase char-foldcase char-lower-case? char-numeric? char-upcase
  char-upper-case? char-whitespace? string-ci<=? string-ci<? string-ci=? string-ci>=? string-ci>?
  string-downcase string-foldcase string-titlecase string-upcase)
(library ((rnrs exceptions) (rnrs exceptions (6))) () guard raise raise-continuable
  with-exception-handler)
(library ((rnrs syntax-case) (rnrs syntax-case (6))) () bound-identifier=? datum->syntax
  free-identifier=? generate-temporaries identifier? make-variable-transformer quasisyntax syntax
  syntax->datum syntax-case syntax-violation unsyntax unsyntax-splicing with-syntax)
(library ((rnrs records syntactic) (rnrs records syntactic (6))) () define-record-type)
(library ((rnrs r5rs) (rnrs r5rs (6))) () delay exact->inexact force inexact->exact modulo quotient
  remainder)
(library ((rnrs) (rnrs (6))) ((rnrs base) (rnrs control) (rnrs lists) (rnrs arithmetic fixnums)
  (rnrs arithmetic flonums) (rnrs arithmetic bitwise) (rnrs sorting) (rnrs unicode) (rnrs
  exceptions) (rnrs syntax-case) (rnrs records syntactic)) binary-port? bytevector-copy
  bytevector-copy! bytevector-length bytevector-u8-ref bytevector-u8-set! bytevector?
  call-with-input-file call-with-output-file call-with-port close-input-port close-output-port
  close-port command-line current-error-port current-input-port current-output-port delete-file
  display eof-object eof-object? exit file-exists? flush-output-port get-char get-line hashtable-ref
  hashtable-set! input-port? lookahead-char make-bytevector make-eq-hashtable make-eqv-hashtable
  make-hashtable newline open-input-file open-output-file output-port? peek-char port? put-char
  put-string read read-char record-accessor record-constructor record-predicate string->utf8
  textual-port? utf8->string with-input-from-file with-output-to-file write write-char)
(library ((chezscheme)) ((rnrs) (rnrs mutable-pairs) (rnrs r5rs)) -1+ 1+ 1- add1 andmap append! ash
  assertion-violationf break bytevector char-ready? cosh define-values errorf eval eval-when export
  fl< fl<= fl= fl> fl>= fluid-let format fx1+ fx1- fx< fx<= fx= fx> fx>= fxlogand fxlogbit? fxlogor
  fxlogxor fxmodulo fxquotient fxremainder fxsll fxsra fxsrl gensym get-output-string getenv import
  integer-length iota last-pair library list-copy list-head load logand logbit? logior lognot logor
  logtest logxor make-hash-table make-list make-parameter make-record-type merge open-input-string
  open-output-string ormap parameterize printf putenv random remove! reverse! sinh sleep sort sort!
  string-copy! string-fill! string-set! sub1 system tanh vector-copy void)
(library (guile (guile)) (program) %search-load-path &exception * + - ->bool / 1+ 1- < <= = > >= @
  @@ abort-to-prompt abs absolute-file-name? acons acos add-hook! and and-map and=> angle append
  append! apply array-rank array-ref array-set! array-shape array-type array? ash asin assoc
  assoc-ref assq assq-ref assv assv-ref atan backtrace basename bind bitvector? boolean?
  bound-identifier=? caaaar caaadr caaar caadar caaddr caadr caar cadaar cadadr cadar caddar cadddr
  caddr cadr call-with-current-continuation call-with-input-file call-with-output-file
  call-with-output-string call-with-port call-with-prompt call-with-values call/cc canonicalize-path
  car case case-lambda catch cdaaar cdaadr cdaar cdadar cdaddr cdadr cdar cddaar cddadr cddar cdddar
  cddddr cdddr cddr cdr ceiling char->integer char-alphabetic? char-ci<=? char-ci<? char-ci=?
  char-ci>=? char-ci>? char-downcase char-lower-case? char-numeric? char-ready? char-set char-upcase
  char-upper-case? char-whitespace? char<=? char<? char=? char>=? char>? char? close
  close-input-port close-output-port close-port command-line complex? compose cond
  cond-expand-provide connect cons cons* const copy-file cos cosh current-error-port
  current-input-port current-language current-module current-output-port current-warning-port
  datum->syntax default-prompt-tag define define! define* define-inlinable define-macro
  define-module define-once define-public define-syntax define-syntax-rule define-values defined?
  defmacro delay delete delete! delete-file delq delv denominator dirname display do dynamic-wind
  effective-version eof-object? eq? equal? eqv? error euclidean-quotient euclidean-remainder eval
  eval-when even? exact->inexact exact-integer-sqrt exact-integer? exact? exception? exit exp
  export-syntax expt false-if-exception file-exists? filter filter! finite? floor floor-quotient
  floor-remainder floor/ fluid-ref fluid-set! for-each force force-output format
  frame-instruction-pointer frame-previous free-identifier=? gc-run-time gc-stats gcd
  generate-temporaries gensym get-internal-run-time get-output-string getcwd getenv gettimeofday
  hash hash-clear! hash-count hash-fold hash-for-each hash-map->list hash-ref hash-remove! hash-set!
  hashq-ref hashq-remove! hashq-set! hashv-ref hashv-set! hashx-set! identifier? identity if
  imag-part in-vicinity inexact->exact inexact? inf? input-port? integer->char integer-length
  integer? iota issue-deprecation-warning keyword? kill kw-arg-ref lambda lambda* last-pair lcm
  length let let* let-syntax letrec letrec* letrec-syntax link list list->string list->vector
  list-copy list-head list-index list-ref list-set! list-tail list? load load-extension log logand
  logbit? logcount logior lognot logtest logxor macro? magnitude make-array make-exception
  make-fluid make-hash-table make-list make-module make-object-property make-parameter make-polar
  make-prompt-tag make-record-type make-rectangular make-regexp make-soft-port make-stack
  make-string make-struct/no-tail make-struct/simple make-variable make-variable-transformer
  make-vector make-weak-key-hash-table map map-in-order max member memq memv merge min module-add!
  module-define! module-defined? module-ensure-local-variable! module-for-each module-gensym
  module-local-variable module-map module-name module-obarray module-public-interface module-ref
  module-set! module-submodules module-use! module-uses module-variable module? modulo nan? negate
  negative? newline not null? number->string number? numerator object->string object-address odd?
  open open-input-file open-input-string open-output-file open-output-string or or-map output-port?
  pair? parameter-fluid parameter? parameterize pause peek peek-char pk port? positive?
  primitive-eval print-exception procedure procedure-documentation procedure-name procedure-property
  procedure? promise? provide provided? putenv quasiquote quasisyntax quit quote quote-syntax
  quotient raise raise-exception random rational? rationalize re-export read read-char read-syntax
  real-part real? record-accessor record-constructor record-predicate record-type-fields regexp-exec
  regexp? remainder repl-reader resolve-interface resolve-module reverse reverse! round run-hook
  save-module-excursion scm-error select self-evaluating? send set! set-car! set-cdr!
  set-current-module set-exception-printer! set-port-encoding! set-procedure-property!
  set-source-properties! setter shutdown sigaction simple-exceptions simple-format sin sinh sleep
  sort sort! source-properties sqrt string string->char-set string->list string->number
  string->symbol string-append string-ci<=? string-ci<? string-ci=? string-ci>=? string-ci>?
  string-concatenate-reverse string-copy string-copy! string-downcase string-fill! string-fold
  string-fold-right string-for-each string-index string-join string-length string-map string-null?
  string-prefix? string-ref string-replace string-rindex string-set! string-split string-suffix?
  string-titlecase string-trim string-trim-both string-upcase string<=? string<? string=? string>=?
  string>? string? struct-ref struct-set! struct-vtable struct? substring substring/shared
  supports-source-properties? symbol symbol->keyword symbol->string symbol-append symbol-interned?
  symbol? sync syntax syntax->datum syntax-case syntax-rules syntax-source syntax-violation system
  system* tan tanh throw thunk? truncate truncate-quotient truncate-remainder truncate/ unless
  unspecified? unsyntax unsyntax-splicing use-modules values variable-bound? variable-ref
  variable-set! vector vector->list vector-copy vector-copy! vector-fill! vector-length
  vector-move-left! vector-ref vector-set! vector? version warn when while with-exception-handler
  with-fluid* with-fluids with-input-from-file with-output-to-file with-syntax with-throw-handler
  write write-char zero? λ)
(library ((srfi srfi-1) (srfi 1) (srfi :1) (srfi :1 lists) (scheme list)) () alist-cons alist-copy
  alist-delete alist-delete! any append append! append-map append-map! append-reverse
  append-reverse! assoc assq assv break break! caaaar caaadr caaar caadar caaddr caadr caar cadaar
  cadadr cadar caddar cadddr caddr cadr car car+cdr cdaaar cdaadr cdaar cdadar cdaddr cdadr cdar
  cddaar cddadr cddar cdddar cddddr cdddr cddr cdr circular-list circular-list? concatenate
  concatenate! cons cons* count delete delete! delete-duplicates delete-duplicates! dotted-list?
  drop drop-right drop-right! drop-while eighth every fifth filter filter! filter-map find find-tail
  first fold fold-right for-each fourth iota last last-pair length length+ list list-copy list-index
  list-ref list-tabulate list= lset-adjoin lset-diff+intersection lset-diff+intersection!
  lset-difference lset-difference! lset-intersection lset-intersection! lset-union lset-union!
  lset-xor lset-xor! lset<= lset= make-list map map! map-in-order member memq memv ninth not-pair?
  null-list? null? pair-fold pair-fold-right pair-for-each pair? partition partition! proper-list?
  reduce reduce-right remove remove! reverse reverse! second set-car! set-cdr! seventh sixth span
  span! split-at split-at! take take! take-right take-while take-while! tenth third unfold
  unfold-right unzip1 unzip2 unzip3 unzip4 unzip5 xcons zip)
(library ((srfi srfi-2) (srfi 2) (srfi :2)) () and-let*)
(library ((srfi srfi-8) (srfi 8) (srfi :8)) () receive)
(library ((srfi srfi-9) (srfi 9) (srfi :9)) () define-record-type)
(library ((srfi srfi-11) (srfi 11) (srfi :11)) () let*-values let-values)
(library ((srfi srfi-26) (srfi 26) (srfi :26)) () cut cute)
(library ((srfi srfi-64) (srfi 64) (srfi :64) (srfi :64 testing)) () test-approximate test-assert
  test-begin test-end test-eq test-equal test-eqv test-error test-expect-fail test-group
  test-group-with-cleanup test-skip)
(library ((ice-9 match)) () match match-lambda match-lambda* match-let match-let*)
(library ((ice-9 receive)) () receive)
(library ((ice-9 optargs)) () define* define*-public lambda*)
(library ((ice-9 rdelim)) () read-line read-string)
(library ((ice-9 regex)) () regexp-match? regexp-quote)
(library ((srfi srfi-34) (srfi 34) (srfi :34)) () guard raise with-exception-handler)
(library ((srfi srfi-43) (srfi 43) (srfi :43)) () list->vector make-vector vector vector->list
  vector-append vector-copy vector-copy! vector-fill! vector-fold vector-fold-right vector-for-each
  vector-length vector-map vector-ref vector-set! vector?)
(library ((srfi srfi-60) (srfi 60) (srfi :60)) () ash bitwise-and bitwise-ior bitwise-not
  bitwise-xor integer-length logand logbit? logcount logior logtest logxor)
(library ((oop goops)) () define-method)
