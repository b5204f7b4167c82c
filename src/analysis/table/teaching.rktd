;; Where the teaching languages are stricter than Racket, and their own forms.

(define-form ((~or and or) expr ..2))
(define-form (cond (~or (~seq [expr expr] ...+ (~optional ['else expr])) ['else expr])))
(define-form (begin expr ...+))
(define-form ((~or when unless) expr expr))
;; Beginning Student allows a lambda only as the whole of a definition.
(define-form (define (~or (~seq defined (~or ((~or 'lambda 'λ) (~formals var ...) body) expr))
                          (~seq (~formals defined var ...) body)))
  #:definition)
(define-form (define-struct defined-struct (defined-field ...)) #:definition)
(define-form (big-bang expr [name pinned ...] ...))
