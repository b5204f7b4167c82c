;; Forms that Racket and Scheme share. docs/pruning.md explains the notation.

;; Typed Racket's annotations are allowed everywhere: no other language has a use for the colon.
(define-shape annotation (~optional ': type))
(define-shape variable (~or var (~formals var ': type)))
(define-shape variables (~formals variable ... . var))
(define-shape binding (~binding variable annotation expr))
(define-shape values-binding (~binding (~or var variables) expr))

(define-form (quote datum))
(define-form (quasiquote (~quasi expr)))
(define-form (begin body) #:splicing)
(define-form ((~or and or) expr ...))
(define-form ((~or when unless) expr body))
(define-form (set! name expr))
(define-form ((~or delay delay-force lazy) body))
(define-form ((~or parameterize parameterize*) ([expr expr] ...) body))

(define-form ((~or let let:) (~optional #:forall type) (~optional var annotation) (binding ...)
                             annotation body))
(define-form ((~or let* let*:) ((~binding next-var annotation expr) ...) body))
(define-form ((~or letrec letrec* letrec:) ((~binding rec-var annotation expr) ...) body))
(define-form (let-values (values-binding ...) body))
(define-shape next-variables (~formals (~or next-var (~formals next-var ': type)) ... . next-var))
(define-form (let*-values ((~binding (~or next-var next-variables) expr) ...) body))
(define-form (letrec-values ((~binding (~formals rec-var ...) expr) ...) body))
(define-form (do annotation ((~binding rec-var annotation expr (~optional expr)) ...) (expr expr ...)
               expr ...))
(define-form (define-values (~or defined (~formals (~or defined (~formals defined ': type)) ...
                                                   . defined))
               expr)
  #:definition)

;; ---- Macros ----

(define-form (define-syntax (~or (~seq defined-macro code)
                                 (~seq (~formals defined-macro var ... . var) code-body)))
  #:macro)
(define-form (define-syntax-rule (~formals defined-macro syntax-pattern ... . syntax-pattern)
               code-body)
  #:macro)
(define-form ((~or let-syntax letrec-syntax) ((~binding local-macro code) ...) body))
(define-form ((~or syntax-rules syntax-id-rules) (~optional name) (interface ...) (~optional literal)
                                                 [syntax-pattern code] ...))
(define-shape syntax-clause [syntax-pattern (~optional expr) expr])
(define-form (syntax-case expr (interface ...) syntax-clause ...))
(define-form ((~or with-syntax with-syntax*) ((~binding syntax-pattern expr) ...) body))
(define-form ((~or syntax quasisyntax quote-syntax) (~or code datum)))
(define-form ((~or unsyntax unsyntax-splicing) code))
