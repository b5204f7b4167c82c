;; The forms of R5RS, R6RS, R7RS, Guile and their common SRFIs.

(define-shape plain-formals (~or var (~formals var ... . var)))
(define-shape plain-header (~formals (~or defined plain-header) var ... . var))
(define-form ((~or lambda λ) plain-formals body))
(define-form (case-lambda (~optional literal) [plain-formals body] ...))
(define-form ((~or define define-public define-inlinable define-once)
              (~or (~seq defined (~optional expr)) (~seq plain-header body)))
  #:definition)
(define-form (if expr expr (~optional expr)))

(define-shape receiver (~or (~seq '=> expr) body))
(define-shape cond-clause [expr (~or (~seq expr '=> expr) receiver (~seq))])
(define-shape cond-clauses (~or (~seq cond-clause ...+ (~optional ['else body])) ['else body]))
(define-shape case-clause [(datum ...) receiver])
(define-form (cond cond-clauses))
(define-form (case expr (~or (~seq case-clause ...+ (~optional ['else receiver])) ['else receiver])))
(define-form (guard (rec-var cond-clauses) body))
(define-form (assert expr))
(define-form (receive plain-formals expr body))
(define-form (and-let* ((~or (~binding next-var expr) [expr] name) ...) (~optional body)))
(define-form (fluid-let ([name expr] ...) body))
(define-form (cons-stream expr expr))
(define-form ((~or cut cute) pinned ...))

;; R7RS's records, then R6RS's.
(define-form (define-record-type
               (~or (~seq (~or defined (defined any ...)) (~or (defined name ...) defined literal)
                          (~or defined-accessor literal)
                          (~or (~interface name defined-accessor (~optional defined)) name) ...)
                    (~seq (~or defined-struct (defined-struct defined defined-accessor))
                          (~or ('fields (~or defined-field
                                             ('mutable name defined-accessor defined)
                                             ('immutable name defined-accessor)
                                             ((~or 'mutable 'immutable) defined-field))
                                        ...)
                               ('protocol expr)
                               interface)
                          ...)))
  #:definition)

;; ---- Libraries and modules ----

(define-form ((~or library define-library) interface declarations) #:definition)
(define-form ((~or import use-modules) import ...) #:interface)
(define-form ((~or export re-export export-syntax) interface ...) #:interface)
(define-form (define-module interface (~or (~seq #:use-module import) interface) ...) #:interface)
(define-form (cond-expand [interface code-declarations] ...) #:definition)
(define-form (eval-when interface code-declarations) #:splicing)

;; ---- Guile ----

(define-shape star-parameters
  (~seq next-var ... (~or keyword (~formals next-var expr (~optional keyword)) next-var) ...))
(define-form (lambda* (~or var (~formals star-parameters . next-var)) body))
(define-form ((~or define* define*-public)
              (~or (~seq defined expr) (~seq (~formals defined star-parameters . next-var) body)))
  #:definition)
(define-form ((~or define-macro defmacro)
              (~or (~seq (~formals defined-macro var ... . var)) (~seq defined-macro plain-formals)
                   defined-macro)
              code-body)
  #:macro)
(define-form (while expr (~optional body)))
(define-form (false-if-exception expr))
(define-form (with-fluids ([expr expr] ...) body))
(define-form ((~or @ @@) interface interface))

(define-form (define-method (~formals any (~or var (~formals var name)) ... . var) body)
  #:definition)

(define-shape list-pattern
  (~or literal
       (~pattern 'quote datum)
       (~pattern 'quasiquote (~quasi list-pattern))
       (~pattern (~or '? '=) code list-pattern ...)
       (~pattern '$ name list-pattern ...)
       (~pattern (~or 'and 'or 'not) list-pattern ...)
       (~pattern list-pattern ... . list-pattern)
       next-var
       any))
(define-shape list-clause [list-pattern (~optional ('=> var)) body])
(define-form (match expr list-clause ...+))
(define-form ((~or match-lambda match-lambda*) list-clause ...))
(define-form ((~or match-let match-let*) ((~binding list-pattern expr) ...) body))

;; ---- Errors and tests ----

;; A handler can read the irritants, so they are more than text.
(define-form ((~or error assertion-violation syntax-violation) (~or text expr) ...))
(define-form ((~or test-begin test-end test-assert test-equal test-eqv test-eq test-approximate
                   test-error test-group test-group-with-cleanup test-skip test-expect-fail)
              any ...)
  #:test)
