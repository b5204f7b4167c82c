;; The forms of the language `racket`, and of Typed Racket.

;; ---- Functions and control ----

(define-shape required (~or next-var (~formals next-var ': type)))
(define-shape optional [next-var annotation expr])
(define-shape keyword-formal (~seq keyword (~or required optional)))
;; Optional parameters are clauses, so that none is exchanged with a required one.
(define-shape parameters
  (~seq (~or required keyword-formal) ...
        (~or optional keyword-formal) ...
        (~optional next-var ': type ...+)))
;; The types after a rest parameter would be taken for more parameters.
(define-shape typed-parameters (~formals (~formals next-var ': type) ... next-var ': type ...+))
(define-shape formals (~or next-var typed-parameters (~formals parameters . next-var)))
(define-shape header (~formals (~or defined header) parameters . next-var))
(define-shape forall (~optional (~or #:forall #:∀) type))

(define-form ((~or lambda λ lambda: λ: #%plain-lambda opt-lambda opt-lambda:) forall formals annotation body))
(define-form ((~or plambda: pλ:) type formals annotation body))
(define-form ((~or case-lambda case-lambda:) [formals body] ...))
(define-form ((~or pcase-lambda pcase-lambda:) type [formals body] ...))
(define-form ((~or define define: define-inline) forall
              (~or (~seq defined annotation expr) (~seq header annotation body)))
  #:definition)
(define-form (if expr expr expr))
(define-form (begin0 expr expr ...))
(define-form (cond [expr (~or (~seq '=> expr) body (~seq))] ... (~optional ['else body])))
(define-form (case expr [(datum ...) body] ... (~optional ['else body])))
(define-form ((~or let/cc let/ec) var annotation body))
(define-form ((~or thunk thunk* block time) body))
(define-form (local (declarations) body))
(define-form (set!-values (name ...) expr))
(define-form ((~or with-handlers with-handlers*) ([expr expr] ...) body))
(define-form (with-continuation-mark expr expr expr))
(define-form (parameterize-break expr body))
(define-form (#%expression expr))
(define-form ((~or #%app #%plain-app) pinned (~or (~seq keyword expr) expr) ...))
(define-form ((~or stream stream* stream-cons) expr ...))
(define-form (generator formals body))

;; ---- Loops ----

(define-shape for-binder (~or next-var next-variables))
(define-shape for-clauses
  ((~or (~binding for-binder annotation pinned)
        (~seq (~or #:when #:unless #:break #:final) expr)
        (~seq #:do (declarations)))
   ...))
(define-shape for-body (~seq (~seq (~or #:break #:final) expr) ... body))
(define-shape accumulators ((~binding next-var annotation expr) ... (~optional #:result expr)))

(define-form ((~or for for* for/list for*/list for/and for*/and for/or for*/or for/sum for*/sum
                   for/product for*/product for/first for*/first for/last for*/last for/hash
                   for*/hash for/hasheq for*/hasheq for/hasheqv for*/hasheqv for/set for*/set
                   for/seteq for*/seteq for/stream for*/stream for: for*: for/list: for*/list:)
              annotation for-clauses annotation for-body))
(define-form ((~or for/vector for*/vector for/flvector for/fxvector for/vector:)
              annotation (~seq keyword expr) ... for-clauses annotation for-body))
(define-form ((~or for/fold for*/fold for/foldr for*/foldr for/fold: for*/fold:)
              annotation accumulators for-clauses annotation for-body))
(define-form ((~or for/lists for*/lists)
              annotation (variable ... (~optional #:result expr)) for-clauses for-body))

;; ---- Structures ----

(define-shape struct-field
  (~or defined-field (~formals defined-field annotation keyword ...)))
(define-shape struct-option
  (~or (~seq #:methods name (declarations))
       (~seq #:property expr expr)
       (~seq (~or #:guard #:inspector #:auto-value #:super #:reflection-name) expr)
       (~seq (~or #:constructor-name #:extra-constructor-name #:name #:extra-name) defined)
       (~seq #:type-name type)
       keyword))
(define-form ((~or struct struct: serializable-struct)
              (~or (~seq defined-struct (~optional name)) (~seq type defined-struct (~optional name)))
              (struct-field ...) struct-option ...)
  #:definition)
(define-form ((~or define-struct define-struct: define-serializable-struct)
              (~or (~seq (~or defined-struct (defined-struct name)) (struct-field ...))
                   (~seq type (~or defined-struct (defined-struct name)) (struct-field ...)))
              struct-option ...)
  #:definition)
(define-form (struct-copy name expr (~binding name (~optional #:parent name) expr) ...))

;; ---- match ----

;; No alternative fails once it has looked inside an item, or a deep pattern would take for ever.
(define-shape pattern
  (~or literal
       (~pattern 'quote datum)
       (~pattern 'quasiquote (~quasi pattern))
       (~pattern (~or '? 'app 'regexp 'pregexp) code pattern ...)
       (~pattern '== code ...)
       (~pattern 'struct name (~pattern pattern ...))
       (~pattern 'struct* name ([name pattern] ...))
       (~pattern (~or 'and 'or 'not) pattern ...)
       (~pattern 'hash-table (~pattern pattern ...) ...)
       (~pattern name pattern ...)
       next-var
       any))
(define-shape match-body (~seq (~optional (~or (~seq #:when expr) ('=> var))) body))
(define-shape match-clause [pattern match-body])
(define-shape match*-clause [(~pattern pattern ...) match-body])
(define-form (match expr match-clause ...))
(define-form (match* (expr ...) match*-clause ...))
(define-form ((~or match-lambda match-lambda*) match-clause ...))
(define-form (match-lambda** match*-clause ...))
(define-form (define/match header match*-clause ...) #:definition)
(define-form ((~or match-let match-let* match-letrec) ((~binding pattern expr) ...) body))
(define-form ((~or match-let-values match-let*-values) ((~binding (pattern ...) expr) ...) body))
(define-form (match-define pattern expr) #:definition)
(define-form (match-define-values (~pattern pattern ...) expr) #:definition)

;; ---- Classes ----

(define-form (class expr members))
(define-form (class* expr (expr ...) members))
(define-form (mixin (expr ...) (expr ...) members))
(define-form (interface (expr ...) (~or (~interface name code) interface) ...))
(define-form (~or define/public define/private define/override define/augment define/pubment
                  define/overment define/augride define/public-final define/override-final
                  define/augment-final)
  #:like define)
(define-shape member-name (~or defined (defined name)))
(define-form ((~or field init-field init) (~or defined (~formals member-name annotation (~optional expr))) ...)
  #:definition)
(define-form (init-rest (~optional defined)) #:definition)
(define-form ((~or inherit inherit-field inherit/super inherit/inner rename-super rename-inner)
              member-name ...)
  #:interface)
(define-form ((~or public private override augment pubment overment augride public-final
                   override-final augment-final abstract define-local-member-name)
              interface ...)
  #:interface)
(define-shape operands (~or (~seq keyword expr) expr))
(define-shape initializer (~binding name expr))
(define-form (new expr initializer ...))
(define-form (instantiate expr (expr ...) initializer ...))
(define-form (super-new initializer ...))
(define-form (super-instantiate (expr ...) initializer ...))
(define-form (super-make-object expr ...))
(define-form ((~or send send/apply) expr name operands ... . expr))
(define-form ((~or send* send+) expr (name operands ...) ...))
(define-form (super name operands ... . expr))
(define-form (inner expr name operands ... . expr))
(define-form (send/i expr name name operands ...))
(define-form ((~or public* private* override* augment* pubment*) (~binding defined code) ...)
  #:definition)
(define-form ((~or get-field field-bound?) name expr))
(define-form (set-field! name expr expr))

;; ---- Contracts ----

(define-shape range (~or 'any ('values expr ...) expr))
(define-form ((~or -> ->m) operands ... range))
(define-form ((~or ->* ->*m) (operands ...) (~optional (operands ...)) (~seq keyword expr) ... range
                             (~optional keyword expr)))
(define-shape dependent (~or [name (name ...) code] [name code]))
(define-shape dependents ((~or (~seq keyword dependent) dependent) ...))
(define-shape condition (~seq keyword (~or (~seq (name ...) (~optional literal) code) dependent code)))
(define-form ((~or ->i ->d) dependents (~optional dependents) condition ...
                            (~or 'any ('values dependent ...) dependent) condition ...))
(define-form ((~or case-> case->m) (~or ('-> operands ... range) code) ...))
(define-form (struct/c name expr ...))
(define-form (recursive-contract expr keyword ...))
(define-form (contract expr expr message ...))
(define-form ((~or define/contract define/cond-contract)
              (~or (~seq defined expr expr) (~seq header expr body))) #:definition)
(define-shape member-contract [name code])
(define-form ((~or class/c object/c object-contract)
              (~or keyword
                   ((~or 'field 'init 'init-field 'inherit 'inherit-field 'override 'super 'inner
                         'augment 'augride 'absent)
                    (~or member-contract interface) ...)
                   member-contract
                   interface)
              ...))

;; ---- Modules ----

(define-form ((~or require local-require #%require) import ...) #:interface)
(define-shape exported-contract
  (~or (~interface 'struct any ((~interface name code) ...) keyword ...)
       (~interface 'rename name name code)
       (~interface name code)
       interface))
(define-form ((~or provide #%provide)
              (~or (~interface 'contract-out exported-contract ...) interface) ...)
  #:interface)
(define-form ((~or provide/contract provide/cond-contract) exported-contract ...) #:interface)
(define-form ((~or #%declare only-in rename-in prefix-in except-in for-syntax lib) interface ...)
  #:interface)
(define-form (include interface) #:definition)
(define-form ((~or module module*) name language declarations) #:definition)
(define-form (module+ name declarations) #:definition)
(define-form (#%module-begin declarations) #:splicing)

;; ---- Macros ----

(define-form (define-syntaxes (~formals defined-macro ...) code) #:macro)
(define-form (begin-for-syntax code-declarations) #:macro)
(define-form (define-for-syntax (~or (~seq name code) (~seq (~formals name parameters . var) code-body)))
  #:macro)
(define-form (syntax-case* expr (interface ...) expr syntax-clause ...))
(define-form ((~or syntax/loc quasisyntax/loc) pinned (~or code datum)))
(define-form (kernel-syntax-case expr expr syntax-clause ...))
(define-form (kernel-syntax-case* expr expr (interface ...) syntax-clause ...))
(define-form (define/with-syntax syntax-pattern expr) #:definition)

;; ---- Types ----

(define-form (: type ...) #:type)
(define-form ((~or define-type define-type-alias) type ...) #:type)
(define-form (define-predicate defined type) #:definition)
(define-form ((~or ann cast) expr (~optional ':) type))
(define-form ((~or inst row-inst) expr type ...))
(define-form (make-predicate type))
(define-form (with-asserts ([name (~optional expr)] ...) body))
(define-form ((~or require/typed require/typed/provide unsafe-require/typed require/opaque-type)
              (~optional #:internal) interface
              (~or (~type defined-unknown type) (~type (name defined-unknown) type)
                   (~type (~or #:struct 'struct) (~or defined-struct (defined-struct name))
                          (struct-field ...) any ...)
                   interface)
              ...)
  #:interface)
(define-form ((~or provide: require/untyped-contract) interface ...) #:interface)

;; ---- Errors and logs ----

(define-form ((~or error raise-user-error raise-argument-error raise-arguments-error
                   raise-result-error raise-type-error raise-mismatch-error raise-range-error
                   raise-syntax-error log-fatal log-error log-warning log-info log-debug)
              message ...))
(define-form ((~or exn:fail make-exn:fail exn:fail:contract make-exn:fail:contract exn:fail:user
                   make-exn:fail:user)
              message expr))
