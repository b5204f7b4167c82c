#lang racket/base
;; Exports all that a solution defines, under a prefix that keeps those names from its own exports.

(require (for-syntax racket/base racket/provide-transform))
(provide sxmut-export-definitions)

;; Beginning Student defines a function as a macro, and its value under an uninterned name. The value
;; is exported, as it serves in every language.
(define-syntax defined-out
  (make-provide-transformer
   (λ (form modes)
     (define by-name (make-hash))
     (define all (datum->syntax (cadr (syntax-e form)) (list #'all-defined-out)))
     (for ([export (in-list (expand-export all modes))])
       (define name (export-out-sym export))
       ((if (symbol-interned? name) hash-ref! hash-set!) by-name (symbol->string name) export))
     (hash-map by-name (λ (_ export) export) #t))))

(define-syntax-rule (sxmut-export-definitions prefix)
  (provide (prefix-out prefix (defined-out prefix))))
