#lang racket/base
;; The high-level interface of the `mutate` library, so that an experiment can move over.

(require (for-syntax racket/base)
         racket/list racket/match racket/stream syntax/parse syntax/parse/define
         "mutants.rkt"
         (only-in "program.rkt" forms->program split-module))

(provide define-simple-mutator define-id-mutator define-constant-mutator build-mutation-engine
         (struct-out mutated-program) no-more-mutations-flag)

(struct mutated-program (stx mutated-id) #:transparent)
(define no-more-mutations-flag #f)

(define-syntax-rule (define-provided [name value] ...)
  (begin (provide name ...) (define name value) ...))
(define-syntax-rule (define-built-in name ...)
  (define-provided [name (symbol->string 'name)] ...))

(define-provided
  [select-all 'all] [select-define-body 'define-body] [select-define/contract-body 'define/contract-body]
  [select-any-define-named-form-body 'any-define-body]
  [select-any-expr 'any] [select-exprs-as-if-untyped 'untyped])

(define-built-in
  arithmetic-op-swap boolean-op-swap comparison-op-swap negate-conditionals force-conditionals
  replace-constants/type-level replace-constants/similar swap-arguments delete-begin-result-expr begin-drop
  data-accessor-swap nested-list-construction-swap class-method-publicity-swap delete-super-new
  add-extra-class-method replace-class-parent swap-class-initializers
  top-level-id-swap method-id-swap field-id-swap
  GTP-base-type->Any complex-type->Any function-arg-swap function-result-swap struct-field-swap class-field-swap)

(begin-for-syntax
  (define-splicing-syntax-class (type-of id)
    (pattern {~seq #:type name:expr})
    (pattern {~seq} #:with name (datum->syntax #'here (symbol->string (syntax-e id))))))

(define-syntax-parse-rule (define-simple-mutator (name:id stx:id) {~var type (type-of #'name)}
                            #:pattern pattern {~optional {~seq #:when guard}} body ...+)
  (define name
    (make-mutator type.name
                  (λ (stx)
                    (syntax-parse stx
                      [pattern {~? {~@ #:when guard}}
                               (let ([result (let () body ...)]) (if (stream? result) result (list result)))]
                      [_ '()])))))

;; string (any -> list) -> mutator; it is shown the datum of all but proper lists.
(define (make-atom-mutator name variants)
  (make-mutator name
                (λ (stx)
                  (for/list ([new (if (syntax->list stx) '() (variants (syntax->datum stx)))])
                    (datum->syntax stx new)))))

(define-syntax-parse-rule (define-id-mutator name:id {~var type (type-of #'name)}
                            {~alt [from:id #:-> to:id] [left:id #:<-> right:id]} ...)
  (define name
    (make-atom-mutator type.name
                       (λ (v)
                         (for/list ([swap '((from to) ... {~@ (left right) (right left)} ...)]
                                    #:when (eq? v (first swap)))
                           (second swap))))))

(define-syntax-parse-rule (define-constant-mutator (name:id value:id) {~var type (type-of #'name)}
                            [pattern #:-> new:expr] ...)
  (define name
    (make-atom-mutator type.name
                       (λ (v) (append (match v [(and value pattern) (list new)] [_ '()]) ...)))))

;; The library's name for a form: its first symbol or, under a selector, that of its header.
(define (form-name form top-level)
  (match (flatten (let ([datum (syntax->datum form)]) (if (eq? top-level 'all) datum (second datum))))
    [(cons (? symbol? name) _) name]
    [_ '<no-name-found>]))

(define (mutation-engine mutators top-level expressions with-id? streaming? module?)
  (define engine (make-engine mutators #:top-level top-level #:expressions expressions))
  (define programs (make-ephemeron-hasheq))
  (define (program-of stx)
    (define-values (forms enclose) (if module? (split-module stx symbol?) (values stx values)))
    (unless (and (syntax->list forms) (not (and module? (eq? forms stx))))
      (raise-argument-error 'build-mutation-engine (if module? "a module's syntax" "a syntax list") stx))
    (hash-ref! programs stx (λ () (forms->program forms enclose))))
  (define (result m)
    (cond [(not m) no-more-mutations-flag]
          [with-id? (mutated-program (mutant-syntax m) (form-name (mutant-form m) top-level))]
          [else (mutant-syntax m)]))
  (if streaming?
      (λ (stx) (stream-map result (in-mutants (program-of stx) engine)))
      (λ (stx index) (result (mutant-ref (program-of stx) index engine)))))

(begin-for-syntax
  (define-syntax-class mutator
    #:description "a mutator's definition or name"
    #:literals (define define-id-mutator define-constant-mutator define-simple-mutator)
    (pattern name:id #:attr definition #f)
    (pattern {~and definition ({~or* define define-id-mutator} name:id . _)})
    (pattern {~and definition ({~or* define-constant-mutator define-simple-mutator} (name:id . _) . _)})))

(define-syntax-parse-rule (build-mutation-engine
                           #:mutators m:mutator ...
                           {~alt {~optional {~seq #:top-level-selector top-level:expr}}
                                 {~optional {~seq #:expression-selector expressions:expr}}
                                 {~once {~or* #:syntax-only {~and #:with-mutated-id with-id}}}
                                 {~optional {~and #:streaming streaming}}
                                 {~optional {~and #:module-mutator module}}} ...)
  (let ()
    {~? m.definition} ...
    (mutation-engine (list m.name ...) {~? top-level select-all} {~? expressions select-any-expr}
                     {~? 'with-id #f} {~? 'streaming #f} {~? 'module #f})))
