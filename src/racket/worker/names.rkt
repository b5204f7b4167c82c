;; The names in the code that sxmut puts into a module before it expands. That code gets the module's
;; scope too, so a name that both bind would be ambiguous. It may be stored with a macro, so its
;; context has none of sxmut's other modules.
(module names '#%kernel
  (#%require (rename '#%kernel sxmut-let-syntax letrec-syntaxes+values)
             (rename '#%kernel sxmut-let let-values)
             (rename '#%kernel sxmut-begin begin)
             (rename '#%kernel sxmut-define-syntaxes define-syntaxes)
             (rename '#%kernel sxmut-expression #%expression)
             (for-syntax (rename '#%kernel sxmut-quote quote)
                         (rename '#%kernel sxmut-call #%app)
                         (rename '#%kernel sxmut-hash-ref hash-ref)
                         (rename '#%unsafe sxmut-table unsafe-get-place-table)))
  (#%provide own-context)
  (define-values (own-context) (quote-syntax here)))
