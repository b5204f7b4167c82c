;; The forms of libraries that come with Racket.

;; ---- rackunit and test-engine ----

(define-form ((~or check check-eq? check-eqv? check-equal? check-not-eq? check-not-eqv?
                   check-not-equal? check-true check-false check-not-false check-pred check-=
                   check-within check-exn check-not-exn check-regexp-match fail test-equal? test-eq?
                   test-eqv? test-true test-false test-not-false test-pred test-= test-exn
                   test-not-exn test-check run-tests)
              code ...)
  #:test)
(define-form ((~or check-expect check-error check-member-of check-range check-random check-satisfied
                   check-match test-case test-begin test-suite with-check-info)
              any ...)
  #:test)
(define-form ((~or test test/pred test/exn test/regexp) any ...) #:test)
(define-form ((~or define-test-suite define/provide-test-suite) defined any ...)
  #:definition #:test)
(define-form ((~or define-check define-simple-check define-binary-check) (defined any ...) any ...)
  #:definition #:test)

;; ---- syntax/parse ----

(define-shape directive
  (~or (~seq (~or #:with #:attr) syntax-pattern code)
       (~seq (~or #:fail-when #:fail-unless) code message)
       (~seq (~or #:when #:post #:role) code)
       (~seq #:declare name any)
       (~seq #:do (code-declarations))
       #:cut))
(define-shape parse-option
  (~or #:disable-colon-notation #:commit #:opaque #:no-delimit-cut #:track-literals
       (~seq #:description message)
       (~seq #:context code)
       (~seq keyword interface)))
(define-shape parse-clause [syntax-pattern directive ... body])
(define-form (syntax-parse expr parse-option ... parse-clause ...))
(define-form (syntax-parser parse-option ... parse-clause ...))
(define-form ((~or define-syntax-class define-splicing-syntax-class)
              (~or defined-macro (~formals defined-macro parameters))
              parse-option ... ('pattern syntax-pattern directive ...) ...)
  #:macro)
(define-form ((~or define-simple-macro define-syntax-parse-rule)
              (~formals defined-macro syntax-pattern ... . syntax-pattern) directive ... code)
  #:macro)
(define-form (define-syntax-parser defined-macro parse-option ...
               [syntax-pattern directive ... code-body] ...)
  #:macro)

;; ---- Foreign functions ----

(define-shape c-type (~or (name (~or ': '=) code (~optional '= code)) (code '= code) code))
(define-form (_fun (~seq keyword code) ... (~optional any '::) c-type ... '-> c-type
                   (~optional '-> code)))
(define-form (define-cstruct (~or defined-unknown (defined-unknown any ...)) ([name code any ...] ...)
               (~or (~seq keyword code) keyword) ...)
  #:definition)
(define-form (define-objc-class name code (~seq keyword any) ... (name ...)
               [name type (any ...) code-body] ...)
  #:definition)
(define-form ((~or tell tellv) (~optional #:type code) code
                               (~or (~seq name (~optional #:type code) code) name) ...))

;; ---- Redex ----

(define-shape productions [name (~optional '::=) syntax-pattern ...])
(define-form (term syntax-pattern (~optional #:lang name)))
(define-form (define-language defined-unknown (~or productions syntax-pattern) ...) #:definition)
(define-form (define-extended-language defined-unknown name (~or productions syntax-pattern) ...)
  #:definition)
(define-shape premise (~or [name syntax-pattern ...] literal name))
(define-shape rule [(~or (name syntax-pattern ...) name literal) ...])
(define-shape equation [(name syntax-pattern ...) syntax-pattern premise ...])
(define-form ((~or define-metafunction define-metafunction/extension define-relation)
              name (~or equation keyword type) ...)
  #:definition)
(define-form (define-judgment-form name (~seq keyword type) ... rule ...) #:definition)
(define-form (reduction-relation name (~seq keyword syntax-pattern) ...
                                 (~or (name syntax-pattern syntax-pattern premise ...) rule 'with) ...))
(define-form (judgment-holds (name syntax-pattern ...) (~optional syntax-pattern)))
(define-form ((~or redex-match redex-match?) name syntax-pattern (~optional expr)))

;; ---- Command lines and lexers ----

(define-shape flag-clause [(~or literal (literal ...)) (~or (~seq '=> code code) (~seq var ... (~or text (message ...)) body))])
(define-form (command-line (~seq (~or #:program #:argv) expr) ...
                           (~or (~seq (~or #:usage-help #:help-labels #:ps) text ...) flag-clause
                                #:once-each #:once-any #:multi #:final)
                           ...
                           (~optional (~or (~seq #:args formals body) (~seq #:handlers expr ...)))))
(define-form ((~or lexer lexer-src-pos) [syntax-pattern code] ...))
(define-form (define-lex-abbrevs (~binding defined-macro syntax-pattern) ...) #:macro)
(define-form ((~or define-tokens define-empty-tokens) name interface) #:interface)

;; ---- Others ----

(define-form ((~or define-syntax-parameter define-match-expander define-sequence-syntax)
              defined-macro (~or (~seq keyword code) code) ...)
  #:macro)
(define-form (syntax-parameterize ((~binding name code) ...) body))
(define-form (define-runtime-path defined code) #:definition)
(define-form (define-logger name (~seq keyword expr) ...) #:definition)
(define-form (define-generics name (~or (~seq keyword any) (~interface defined any ... . any)) ...)
  #:definition)
(define-form (define-interface interface ...) #:interface)
(define-form (lazy-require interface ...) #:interface)
(define-form (begin-encourage-inline declarations) #:splicing)

(define-form ((~or import export init-depend) interface ...) #:interface)
(define-shape unit-body (~seq ('import interface ...) ('export interface ...) code-declarations))
(define-form (unit unit-body))
(define-form (define-unit defined-unknown unit-body) #:definition)
(define-form (define-signature name interface ...) #:interface)
(define-form ((~or define-values/invoke-unit define-values/invoke-unit/infer
                   define-compound-unit/infer define-compound-unit define-unit-from-context
                   define-unit/new-import-export define-unit-binding)
              interface ...)
  #:interface)
(define-form ((~or compound-unit compound-unit/infer) interface ...))
