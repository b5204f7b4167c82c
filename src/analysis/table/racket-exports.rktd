;; (library (NAME ...) (INCLUDED ...) EXPORT ...). An export is a form if it has a row, and else a
;; value. Rare names are left out, but a name that is here at all is in each library that has it.

(library (racket/base) () #%app #%declare #%expression #%module-begin #%plain-app #%plain-lambda
  #%provide #%require * + - / < <= = > >= abort-current-continuation abs absolute-path? acos add1
  alarm-evt and andmap angle append apply arithmetic-shift arity-at-least-value arity-at-least?
  asin assoc assq assv atan begin begin-for-syntax begin0 bitwise-and bitwise-bit-field
  bitwise-bit-set? bitwise-ior bitwise-not bitwise-xor boolean? bound-identifier=? box
  box-immutable box? break-thread build-list build-path build-string build-vector byte-pregexp
  byte-pregexp? byte-regexp byte-regexp? byte? bytes bytes->immutable-bytes bytes->list bytes->path
  bytes->path-element bytes->string/latin-1 bytes->string/locale bytes->string/utf-8 bytes-append
  bytes-convert bytes-copy bytes-copy! bytes-length bytes-open-converter bytes-ref bytes-set!
  bytes=? bytes? caaaar caaadr caaar caadar caaddr caadr caar cadaar cadadr cadar caddar cadddr
  caddr cadr call-with-break-parameterization call-with-composable-continuation
  call-with-continuation-prompt call-with-current-continuation
  call-with-default-reading-parameterization call-with-exception-handler call-with-input-file
  call-with-input-file* call-with-output-file call-with-output-file* call-with-parameterization
  call-with-semaphore call-with-values call/cc car case case-lambda cdaaar cdaadr cdaar cdadar
  cdaddr cdadr cdar cddaar cddadr cddar cdddar cddddr cdddr cddr cdr ceiling channel-get
  channel-put channel-put-evt channel? chaperone-procedure chaperone-struct char->integer
  char-alphabetic? char-ci<=? char-ci<? char-ci=? char-ci>=? char-ci>? char-downcase char-foldcase
  char-lower-case? char-numeric? char-ready? char-upcase char-upper-case? char-whitespace? char<=?
  char<? char=? char>=? char>? char? check-duplicate-identifier choice-evt cleanse-path
  close-input-port close-output-port collect-garbage collection-file-path collection-path compile
  compiled-expression? complete-path? complex? compose compose1 cond cons
  continuation-mark-set->context continuation-mark-set->list continuation-mark-set-first
  continuation-mark-set? continuation-marks copy-file cos current-break-parameterization
  current-command-line-arguments current-compile current-compiled-file-roots
  current-continuation-marks current-custodian current-directory current-environment-variables
  current-error-port current-eval current-inexact-milliseconds current-input-port current-inspector
  current-library-collection-links current-library-collection-paths current-load
  current-load-relative-directory current-load/use-compiled current-logger current-memory-use
  current-milliseconds current-module-name-resolver current-namespace current-output-port
  current-parameterization current-print current-process-milliseconds current-prompt-read
  current-pseudo-random-generator current-read-interaction current-readtable current-seconds
  current-security-guard current-thread custodian-box-value custodian-managed-list
  custodian-shutdown-all custodian? date date-day date-hour date-minute date-month date-second
  date-year date? datum->syntax datum-intern-literal default-continuation-prompt-tag define
  define-for-syntax define-logger define-sequence-syntax define-struct define-syntax
  define-syntax-rule define-syntaxes define-values delete-file denominator directory-exists?
  directory-list display displayln do dynamic-require dynamic-wind eof eof-object? ephemeron-value
  eprintf eq-hash-code eq? equal-hash-code equal-secondary-hash-code equal? eqv? error
  error-display-handler error-escape-handler error-print-source-location error-print-width
  error-value->string-handler eval eval-syntax even? evt? exact->inexact exact-integer?
  exact-nonnegative-integer? exact-positive-integer? exact? exit exit-handler exn
  exn-continuation-marks exn-message exn:break? exn:fail exn:fail:contract exn:fail:contract?
  exn:fail:filesystem? exn:fail:read? exn:fail:syntax-exprs exn:fail:syntax? exn:fail:user
  exn:fail? exn:srclocs-accessor exn:srclocs? exn? exp expand expand-syntax explode-path expt
  file-exists? file-or-directory-modify-seconds file-or-directory-permissions file-position
  file-size file-stream-buffer-mode file-stream-port? filter find-executable-path find-system-path
  findf fixnum? floating-point-bytes->real flonum? floor flush-output foldl foldr for for* for*/and
  for*/first for*/fold for*/foldr for*/hash for*/hasheq for*/hasheqv for*/last for*/list for*/lists
  for*/or for*/product for*/sum for*/vector for-each for/and for/first for/fold for/foldr for/hash
  for/hasheq for/hasheqv for/last for/list for/lists for/or for/product for/sum for/vector format
  fprintf free-identifier=? gcd generate-temporaries gensym get-output-bytes get-output-string
  getenv global-port-print-handler guard-evt handle-evt hash hash->list hash-clear! hash-copy
  hash-count hash-empty? hash-eq? hash-equal-always? hash-equal? hash-eqv? hash-for-each
  hash-has-key? hash-iterate-first hash-iterate-key hash-keys hash-map hash-ref hash-ref!
  hash-remove hash-remove! hash-set hash-set! hash-update hash-update! hash-values hash-weak? hash?
  hasheq identifier-binding identifier? if imag-part immutable? impersonator? in-bytes in-cycle
  in-directory in-hash in-hash-keys in-hash-values in-indexed in-lines in-list in-naturals in-port
  in-producer in-range in-sequences in-string in-value in-vector inexact->exact inexact-real?
  inexact? input-port? integer->char integer->integer-bytes integer-bytes->integer integer-length
  integer-sqrt integer? internal-definition-context-seal keyword->string keyword-apply keyword<?
  keyword? kill-thread lambda lcm length let let* let*-values let-syntax let-values let/cc let/ec
  letrec letrec-syntax letrec-values link-exists? list list* list->bytes list->string list->vector
  list-ref list-tail list? load load-extension local-expand local-require local-transformer-expand
  log log-debug log-error log-fatal log-info log-level? log-message log-warning magnitude
  make-arity-at-least make-base-empty-namespace make-base-namespace make-bytes make-channel
  make-continuation-prompt-tag make-custodian make-custodian-box make-directory make-do-sequence
  make-empty-namespace make-ephemeron make-exn:fail make-exn:fail:contract make-exn:fail:user
  make-hash make-hasheq make-hasheqv make-immutable-hash make-immutable-hasheq
  make-immutable-hasheqv make-impersonator-property make-input-port make-inspector
  make-keyword-procedure make-log-receiver make-logger make-output-port make-parameter make-pipe
  make-placeholder make-polar make-prefab-struct make-pseudo-random-generator make-reader-graph
  make-readtable make-rectangular make-rename-transformer make-semaphore make-set!-transformer
  make-srcloc make-string make-struct-field-accessor make-struct-field-mutator make-struct-type
  make-struct-type-property make-syntax-delta-introducer make-syntax-introducer make-thread-cell
  make-vector make-weak-box make-weak-hash make-weak-hasheq map max mcar mcdr mcons member memf
  memq memv min module module* module+ module->namespace module-compiled-exports
  module-compiled-imports module-compiled-name module-compiled-submodules module-declared?
  module-path-index-join module-path-index-resolve module-path-index-split module-path-index?
  module-path? modulo mpair? namespace-anchor->empty-namespace namespace-anchor->namespace
  namespace-attach-module namespace-base-phase namespace-mapped-symbols namespace-module-registry
  namespace-require namespace-require/copy namespace-set-variable-value! namespace-syntax-introduce
  namespace-variable-value negative? newline normal-case-path not null null? number->string number?
  numerator object-name odd? open-input-bytes open-input-file open-input-output-file
  open-input-string open-output-bytes open-output-file open-output-string or ormap output-port?
  pair? parameter? parameterize parameterize* parameterize-break path->bytes path->complete-path
  path->directory-path path->string path-add-extension path-add-suffix path-convention-type
  path-element->bytes path-element->string path-for-some-system? path-replace-extension
  path-replace-suffix path-string? path? peek-byte peek-bytes peek-bytes-avail!* peek-char
  peek-char-or-special placeholder-set! port-closed? port-count-lines! port-next-location
  port-writes-special? port? positive? prefab-struct-key pregexp pregexp? print print-as-expression
  print-struct printf procedure-arity procedure-arity-includes? procedure-keywords
  procedure-reduce-arity procedure-rename procedure? provide pseudo-random-generator? putenv
  quasiquote quasisyntax quasisyntax/loc quote quote-syntax quotient quotient/remainder raise
  raise-argument-error raise-arguments-error raise-mismatch-error raise-range-error
  raise-result-error raise-syntax-error raise-type-error raise-user-error random random-seed
  rational? rationalize read read-byte read-bytes read-bytes! read-bytes-avail! read-bytes-avail!*
  read-bytes-line read-case-sensitive read-char read-char-or-special read-line read-string
  read-syntax real->double-flonum real->floating-point-bytes real->single-flonum real-part real?
  regexp regexp-match regexp-match* regexp-match-peek regexp-match-positions regexp-match?
  regexp-quote regexp-replace regexp-replace* regexp-replaces regexp-split regexp-try-match regexp?
  relative-path? remainder remove remove* remq remq* rename-file-or-directory rename-transformer?
  require reroot-path resolve-path resolved-module-path-name resolved-module-path? reverse round
  seconds->date semaphore-peek-evt semaphore-post semaphore-try-wait? semaphore-wait
  sequence->stream sequence? set! set!-transformer-procedure set!-transformer? set!-values set-box!
  set-mcar! set-mcdr! set-port-next-location! sha1-bytes simplify-path sin single-flonum-available?
  single-flonum? sleep sort special-comment? split-path sqrt srcloc srcloc->string srcloc-column
  srcloc-line srcloc-position srcloc-source srcloc-span srcloc? string string->bytes/latin-1
  string->bytes/locale string->bytes/utf-8 string->immutable-string string->keyword string->list
  string->number string->path string->symbol string->uninterned-symbol string-append string-ci<=?
  string-ci<? string-ci=? string-ci>=? string-ci>? string-copy string-copy! string-downcase
  string-fill! string-foldcase string-length string-ref string-set! string-titlecase string-upcase
  string-utf-8-length string<=? string<? string=? string>=? string>? string? struct struct->vector
  struct-copy struct-info struct-predicate-procedure? struct-type-info struct-type-property?
  struct-type? struct? sub1 subbytes substring symbol->string symbol-interned? symbol-unreadable?
  symbol<? symbol? sync sync/timeout syntax syntax->datum syntax->list syntax-case syntax-case*
  syntax-column syntax-disarm syntax-e syntax-id-rules syntax-line syntax-local-bind-syntaxes
  syntax-local-certifier syntax-local-context syntax-local-identifier-as-binding
  syntax-local-introduce syntax-local-lift-expression syntax-local-lift-module-end-declaration
  syntax-local-make-definition-context syntax-local-name syntax-local-phase-level
  syntax-local-value syntax-original? syntax-position syntax-property syntax-protect syntax-rearm
  syntax-rules syntax-shift-phase-level syntax-source syntax-source-module syntax-span
  syntax-tainted? syntax-track-origin syntax-transforming? syntax/loc syntax? system-big-endian?
  system-library-subpath system-path-convention-type system-type tan terminal-port? thread
  thread-cell-ref thread-cell-set! thread-dead-evt thread-receive thread-resume thread-running?
  thread-send thread-wait thread/suspend-to-kill thread? time truncate unbox
  uncaught-exception-handler unless unsyntax unsyntax-splicing use-compiled-file-paths values
  variable-reference->module-base-phase variable-reference->module-declaration-inspector
  variable-reference->module-path-index variable-reference-from-unsafe? vector
  vector->immutable-vector vector->list vector-copy! vector-fill! vector-immutable vector-length
  vector-ref vector-set! vector? version void void? weak-box-value weak-box? when
  with-continuation-mark with-handlers with-handlers* with-input-from-file with-output-to-file
  with-syntax wrap-evt write write-byte write-bytes write-char write-special write-string zero? λ)
(library (racket/list) () add-between append* append-map argmax argmin cartesian-product
  check-duplicates combinations cons? count drop drop-common-prefix drop-right dropf dropf-right
  eighth empty empty? fifth filter-map filter-not first flatten fourth group-by in-combinations
  in-permutations inclusive-range index-of index-where indexes-of indexes-where last last-pair
  list-prefix? list-set list-update make-list ninth partition permutations range remf remf*
  remove-duplicates rest second seventh shuffle sixth split-at split-at-right split-common-prefix
  splitf-at splitf-at-right take take-common-prefix take-right takef takef-right tenth third)
(library (racket/string) () non-empty-string? string-append* string-contains? string-join
  string-normalize-spaces string-prefix? string-replace string-split string-suffix? string-trim)
(library (racket/math) () conjugate cosh degrees->radians exact-ceiling exact-floor exact-round
  exact-truncate infinite? nan? natural? negative-integer? nonnegative-integer?
  nonpositive-integer? order-of-magnitude pi pi.f positive-integer? radians->degrees sgn sinh sqr
  tanh)
(library (racket/function) () arity-includes? arity=? conjoin const curry curryr disjoin identity
  negate normalize-arity normalized-arity? thunk thunk*)
(library (racket/bool) () boolean=? false false? symbol=? true xor)
(library (racket/set) () for*/set for*/seteq for/set for/seteq in-set list->set proper-subset? set
  set->list set-add set-add! set-count set-empty? set-intersect set-member? set-remove set-remove!
  set-subtract set-union set/c set? seteq seteqv subset? list->seteq list->seteqv)
(library (racket/vector) () vector-append vector-argmax vector-argmin vector-copy vector-count
  vector-drop vector-drop-right vector-empty? vector-filter vector-filter-not vector-map
  vector-map! vector-member vector-memq vector-memv vector-set*! vector-sort vector-sort!
  vector-split-at vector-split-at-right vector-take vector-take-right)
(library (racket/port) () call-with-output-string copy-port make-input-port/read-to-peek
  make-limited-input-port make-pipe-with-specials open-output-nowhere peeking-input-port
  port->string with-input-from-string with-output-to-string)
(library (racket/file) () call-with-file-lock/timeout copy-directory/files delete-directory/files
  file->bytes file->string get-preference make-directory* make-parent-directory*
  make-temporary-file put-preferences write-to-file)
(library (racket/path) () file-name-from-path filename-extension find-relative-path normalize-path
  path-has-extension? path-only simple-form-path)
(library (racket/format) () ~.a ~.s ~.v ~a ~e ~r ~s ~v)
(library (racket/dict) () dict-has-key? dict-keys dict-map dict-ref dict-set dict-set! dict?
  in-dict)
(library (racket/sequence) () in-syntax sequence->list)
(library (racket/stream) () for*/stream for/stream stream stream* stream-cons stream-empty?
  stream-first stream?)
(library (racket/promise) () delay force lazy promise?)
(library (racket/pretty) () pretty-format pretty-print pretty-print-columns pretty-print-newline
  pretty-print-print-hook pretty-print-show-inexactness pretty-print-size-hook pretty-write)
(library (racket/system) () process system system*)
(library (racket/local) () local)
(library (racket/match) () define-match-expander define/match match match* match-define
  match-define-values match-lambda match-lambda* match-lambda** match-let match-let*
  match-let*-values match-let-values match-letrec)
(library (racket/class) () ->*m ->m abstract augment augment-final augride case->m class class*
  class->interface class/c class? define-local-member-name define/augment define/augment-final
  define/augride define/overment define/override define/override-final define/private define/public
  define/public-final define/pubment field field-bound? get-field implementation? implementation?/c
  inherit inherit-field inherit/inner inherit/super init init-field init-rest inner instantiate
  interface is-a? is-a?/c make-object method-in-interface? mixin new object% object-contract
  object-interface object/c object=? object? overment override override-final private public
  public-final pubment rename-inner rename-super send send* send+ send/apply set-field! super
  super-instantiate super-make-object super-new)
(library (racket/unit) () compound-unit compound-unit/infer define-compound-unit
  define-compound-unit/infer define-signature define-unit define-unit-from-context
  define-values/invoke-unit define-values/invoke-unit/infer export import init-depend unit unit?)
(library (racket/contract/base) () -> ->* ->d ->i <=/c >/c >=/c and/c any/c bad-number-of-results
  between/c box/c case-> chaperone-contract? cons/c contract contract-late-neg-projection
  contract-name contract-projection contract? flat-contract flat-contract-predicate flat-contract?
  flat-named-contract get/build-late-neg-projection hash/c integer-in list-contract? list/c listof
  natural-number/c non-empty-listof not/c one-of/c or/c parameter/c procedure-arity-includes/c
  provide/contract real-in recursive-contract struct-type-property/c struct/c symbols
  unsupplied-arg? vector/c vectorof)
(library (racket/contract) (racket/contract/base) blame-add-context blame-add-missing-party
  blame-negative blame-positive blame-replace-negative blame-swap blame-swapped? blame-value
  build-chaperone-contract-property build-compound-type-name build-contract-property
  build-flat-contract-property coerce-contract coerce-contracts coerce-flat-contract
  contract-equivalent? contract-first-order contract-first-order-passes?
  contract-random-generate-get-current-environment contract-random-generate-stash
  contract-random-generate/choose contract-stronger? contract-struct-exercise define/contract
  make-contract raise-blame-error)
(library (racket/cmdline) () command-line parse-command-line)
(library (racket racket/gui) (racket/base racket/list racket/string racket/math racket/function
  racket/bool racket/set racket/vector racket/port racket/file racket/path racket/format
  racket/dict racket/sequence racket/stream racket/promise racket/pretty racket/system racket/local
  racket/match racket/class racket/unit racket/contract racket/cmdline) place-channel
  place-channel-get place-channel-put tcp-addresses tcp-close tcp-connect tcp-listen tcp-listener?
  touch)
(library (racket/flonum) () ->fl fl* fl+ fl- fl/ fl< fl<= fl= fl> fl>= flabs flceiling flcos flexp
  flexpt flfloor fllog flmax flmin flround flsin flsqrt fltruncate flvector flvector-length
  flvector-ref flvector-set! flvector? for/flvector in-flvector make-flvector)
(library (racket/fixnum) () fl->fx for/fxvector fx* fx+ fx- fx->fl fx< fx<= fx= fx> fx>= fxand fxior
  fxlshift fxmax fxmin fxmodulo fxquotient fxremainder fxrshift fxvector? fxxor)
(library (racket/hash) ())
(library (racket/generator) () generator yield)
(library (racket/block) () block)
(library (racket/serialize) () define-serializable-struct deserialize make-deserialize-info
  make-serialize-info serializable-struct serializable? serialize)
(library (racket/syntax) () current-syntax-context define/with-syntax format-id format-symbol
  generate-temporary syntax-local-value/record with-syntax* wrong-syntax)
(library (racket/stxparam) () define-syntax-parameter syntax-parameterize)
(library (racket/runtime-path) () define-runtime-path)
(library (racket/lazy-require) () lazy-require)
(library (racket/performance-hint) () begin-encourage-inline define-inline)
(library (racket/struct) () make-constructor-style-printer struct->list)
(library (syntax/parse) () define-splicing-syntax-class define-syntax-class syntax-parse
  syntax-parser)
(library (syntax/parse/define) () define-simple-macro define-syntax-parse-rule
  define-syntax-parser)
(library (syntax/stx) () module-or-top-identifier=? stx->list stx-car stx-cdr stx-list? stx-map
  stx-null? stx-pair?)
(library (rackunit typed/rackunit) () check check-= check-eq? check-equal? check-eqv? check-exn
  check-false check-match check-not-eq? check-not-equal? check-not-eqv? check-not-exn
  check-not-false check-pred check-regexp-match check-true check-within define-binary-check
  define-check define-simple-check define-test-suite define/provide-test-suite fail test-=
  test-begin test-case test-check test-eq? test-equal? test-eqv? test-error test-exn test-false
  test-not-exn test-not-false test-pred test-suite test-true with-check-info)
(library (plai/test-harness) () test test/exn test/pred test/regexp)
(library (rackunit/text-ui typed/rackunit/text-ui) () run-tests)
(library (test-engine/racket-tests) () check-error check-expect check-member-of check-random
  check-range check-satisfied check-within test)
(library (typed/racket/base) (racket/base) -> ->* : ann case-> case-lambda: cast define-predicate
  define-struct: define-type define-type-alias define: for*/fold: for*/list: for*/set for*:
  for/fold: for/list: for/set for/vector: for: inst lambda: let*: let: letrec: make-predicate
  pcase-lambda pcase-lambda:
  plambda: provide: require/opaque-type require/typed require/typed/provide row-inst struct:
  with-asserts λ:)
(library (typed/racket) (racket typed/racket/base))
(library (scheme/base) (racket/base))
(library (scheme) (racket))
