#lang racket/base
;; Switches: a module's mutants, compiled into it side by side.
;;
;; sxmut adds a last form to the file's text, so that the language's own reader reads the mutants,
;; and the original keeps its lines and columns:
;;
;;   (sxmut-switches (SITE POSITION SPAN SKIP (MUTANT FORM) ...) ...)
;;
;; Each FORM is what a mutant makes of the form at POSITION. If SKIP is 0 that is an expression;
;; otherwise it is a definition, and the switch stands for its body, which follows SKIP items.
;; The mutant may have put the definition's parameters in another order.

(require racket/fixnum (only-in racket/unsafe/ops unsafe-fxvector-ref) "setting.rkt"
         ;; What is put into a module before it expands gets that module's scope as well as this
         ;; one's, so a name that both bind would be ambiguous.
         (only-in '#%kernel [letrec-syntaxes+values sxmut-let-syntax] [let-values sxmut-let]
                  [#%expression sxmut-expression])
         (for-syntax (only-in '#%kernel [quote sxmut-quote])))
(provide (struct-out site) (struct-out alternative) take-sites insert-switches
         switch-on! take-reached-sites!)

;; For each site: the mutant that is on, plus 1; or else whether the original has run. The code holds
;; this very vector as a literal, so a switch needs no import, in any language or phase.
(define-values (UNREACHED REACHED) (values -1 0))
(define states (make-fxvector switch-count UNREACHED))

;; natural natural -> void
(define (switch-on! site mutant) (fxvector-set! states site (add1 mutant)))

;; -> (listof natural)
;; The sites whose original has run since the last call.
(define (take-reached-sites!)
  (for/list ([state (in-fxvector states)] [site (in-naturals)] #:when (fx= state REACHED))
    (fxvector-set! states site UNREACHED)
    site))

(struct site (number position span skip alternatives))
(struct alternative (mutant form))

;; syntax (listof syntax) -> syntax
(define (rebuild form items) (datum->syntax form items form form))

;; ---- Reading

;; syntax -> site
(define (parse-site form)
  (syntax-case form ()
    [(number position span skip (mutant replacement ...) ...)
     (site (syntax-e #'number) (syntax-e #'position) (syntax-e #'span) (syntax-e #'skip)
           (for/list ([mutant (in-list (syntax->datum #'(mutant ...)))]
                      [forms (in-list (map syntax->list (syntax->list #'((replacement ...) ...))))]
                      #:when (= (length forms) 1))
             (alternative mutant (car forms))))]))

;; syntax -> (values syntax (listof site))
;; A module less its last form, and what that says.
(define (take-sites form)
  (define items (reverse (syntax->list form)))
  (syntax-case (car items) ()
    [(head . sites)
     (eq? (syntax-e #'head) 'sxmut-switches)
     (values (rebuild form (reverse (cdr items))) (map parse-site (syntax->list #'sites)))]
    [_ (let-values ([(inner sites) (take-sites (car items))])
         (values (rebuild form (reverse (cons inner (cdr items)))) sites))]))

;; (syntax -> syntax) syntax -> any
;; A form's contents, with a function applied to each item.
(define (map-items change form)
  (let walk ([rest (syntax-e form)])
    (cond [(pair? rest) (cons (change (car rest)) (walk (cdr rest)))]
          [(syntax? rest) (change rest)]
          [else rest])))

;; syntax integer -> syntax
;; Positions stay as they are: they tell whose code an error is in.
(define (move-down form lines)
  (define line (syntax-line form))
  (datum->syntax form
                 (map-items (λ (item) (move-down item lines)) form)
                 (vector (syntax-source form) (and line (max 1 (+ line lines))) (syntax-column form)
                         (syntax-position form) (syntax-span form))
                 form))

;; ---- The code of a switch

;; (syntax -> syntax) -> syntax
;; A test of the states. The mutable pair keeps the compiler from taking them for constants, and the
;; predicates are there for Typed Racket.
(define (state-test test)
  #`(let-values ([(known) (let-values ([(holder) '#,(mcons states #f)])
                            (if (mpair? holder) (mcar holder) '#f))])
      (if (fxvector? known) #,(test #'known) '#f)))

;; natural syntax (listof (cons natural syntax)) -> syntax
;; Nothing may be bound around the choices, which are expanded already.
(define (switch-code site original choices)
  (define (holds known state) #`(eq? (unsafe-fxvector-ref #,known '#,site) '#,state))
  (define (is-on mutant) (state-test (λ (known) (holds known (add1 mutant)))))
  (define (none-is-on known)
    #`(if #,(holds known REACHED)
          '#t
          (if #,(holds known UNREACHED)
              (begin (fxvector-set! #,known '#,site '#,REACHED) '#t)
              '#f)))
  (if (null? choices)
      original
      #`(if #,(state-test none-is-on)
            #,original
            #,(for/fold ([others (cdar choices)]) ([choice (in-list (cdr choices))])
                #`(if #,(is-on (car choice)) #,(cdr choice) #,others)))))

;; syntax syntax -> (listof syntax)
;; Bindings that give one definition's parameters the names that they have in another.
(define (renamings original form)
  (define (parameters definition) (or (syntax->list (cadr (syntax->list definition))) '()))
  (for/list ([old (in-list (parameters original))]
             [new (in-list (parameters form))]
             #:when (and (identifier? old) (not (eq? (syntax-e old) (syntax-e new)))))
    #`[(#,new) #,old]))

;; site syntax syntax -> syntax
(define (switched-part site original form)
  (if (zero? (site-skip site))
      form
      (quasisyntax/loc form
        (sxmut-let #,(renamings original form) #,@(list-tail (syntax->list form) (site-skip site))))))

;; site syntax (natural (or/c exn #f) -> any) -> syntax
;; A use of a macro that expands each alternative on its own, so that one that is no Racket does
;; not break the build. It reports each, with its error if it has one.
(define (switch site original report)
  (define (expand-alternative mutant form)
    (with-handlers ([exn:fail:syntax? (λ (error) (report mutant error) #f)])
      (define-values (_ expanded) (syntax-local-expand-expression form #t))
      (report mutant #f)
      (cons mutant expanded)))
  (define (transform use)
    (syntax-case use ()
      [(_ original form ...)
       (switch-code (site-number site) #'original
                    (filter values (map expand-alternative
                                        (map alternative-mutant (site-alternatives site))
                                        (syntax->list #'(form ...)))))]))
  (define forms
    (for/list ([choice (in-list (site-alternatives site))])
      (define form (alternative-form choice))
      (switched-part site original (move-down form (- (syntax-line original) (syntax-line form))))))
  (quasisyntax/loc original
    (sxmut-let-syntax ([(sxmut-switch) (sxmut-quote #,transform)]) ()
      (sxmut-expression (sxmut-switch #,(switched-part site original original) #,@forms)))))

;; syntax (listof site) (natural (or/c exn #f) -> any) -> syntax
(define (insert-switches module sites report)
  (define unplaced (make-hash))
  (for ([site (in-list sites)] #:when (pair? (site-alternatives site)))
    (hash-set! unplaced (cons (site-position site) (site-span site)) site))
  (let walk ([form module])
    (define place (cons (syntax-position form) (syntax-span form)))
    (define site (hash-ref unplaced place #f))
    (hash-remove! unplaced place)
    (define inner (if (pair? (syntax-e form)) (rebuild form (map-items walk form)) form))
    (cond [(not site) inner]
          [(zero? (site-skip site)) (switch site inner report)]
          [else (rebuild form (append (for/list ([item (in-list (syntax->list inner))]
                                                 [_ (in-range (site-skip site))])
                                        item)
                                      (list (switch site inner report))))])))
