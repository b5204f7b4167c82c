#lang racket/base
;; Switches: a module's mutants, compiled into it side by side.
;;
;; sxmut adds a last form to the file's text, so that the language's own reader reads the mutants,
;; and the original keeps its lines and columns:
;;
;;   (sxmut-switches ((SITE POSITION SPAN SKIP (MUTANT FORM) ...) ...)
;;                   ((REGION POSITION SPAN SKIP) ...))
;;
;; Each FORM is what a mutant makes of the form at POSITION. If SKIP is 0 that is an expression;
;; otherwise it is a definition, and the switch stands for its body, which follows SKIP items.
;; The mutant may have put the definition's parameters in another order. A site without mutants only
;; shows whether it is reached. A region has no effect, so it can be evaluated twice.

(require racket/fixnum (only-in racket/unsafe/ops unsafe-fxvector-ref) "setting.rkt"
         ;; What is put into a module before it expands gets that module's scope as well as this
         ;; one's, so a name that both bind would be ambiguous.
         (only-in '#%kernel [letrec-syntaxes+values sxmut-let-syntax] [let-values sxmut-let]
                  [#%expression sxmut-expression])
         (for-syntax (only-in '#%kernel [quote sxmut-quote])))
(provide (struct-out site) (struct-out alternative) take-sites insert-switches
         switch-on! switch-off! take-reached-sites! watch-region! on-region)

;; For each site: the mutant that is on, plus 1; or else whether the original has run. The code holds
;; this very vector as a literal, so a switch needs no import, in any language or phase.
(define-values (UNREACHED REACHED) (values -1 0))
(define states (make-fxvector (add1 switch-count) UNREACHED))
(define WATCHED switch-count) ; This last slot holds the number of the region that is watched.

;; (or/c natural #f) -> void
(define (watch-region! region) (fxvector-set! states WATCHED (or region UNREACHED)))

;; (box ((-> any) -> any))
;; The region that is watched hands its code to this.
(define on-region (box (λ (run) (run))))

;; natural natural -> void
(define (switch-on! site mutant) (fxvector-set! states site (add1 mutant)))

;; natural -> void
(define (switch-off! site) (fxvector-set! states site UNREACHED))

;; -> (listof natural)
;; The sites whose original has run since the last call.
(define (take-reached-sites!)
  (for/list ([state (in-fxvector states)] [site (in-range switch-count)] #:when (fx= state REACHED))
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

;; syntax -> (values syntax (listof site) (listof site))
;; A module less its last form, and the sites and regions that this lists.
(define (take-sites form)
  (define items (reverse (syntax->list form)))
  (syntax-case (car items) ()
    [(head sites regions)
     (eq? (syntax-e #'head) 'sxmut-switches)
     (values (rebuild form (reverse (cdr items)))
             (map parse-site (syntax->list #'sites))
             (map parse-site (syntax->list #'regions)))]
    [_ (let-values ([(inner sites regions) (take-sites (car items))])
         (values (rebuild form (reverse (cons inner (cdr items)))) sites regions))]))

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
      #`(begin #,(state-test none-is-on) #,original)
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

;; syntax (syntax -> syntax) (listof syntax) -> syntax
(define (macro-use place transform operands)
  (quasisyntax/loc place
    (sxmut-let-syntax ([(sxmut-switch) (sxmut-quote #,transform)]) ()
      (sxmut-expression (sxmut-switch #,@operands)))))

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
  (macro-use original transform (cons (switched-part site original original) forms)))

;; site syntax -> syntax
;; Syntax would hold a copy of the box, so a mutable pair carries it.
(define (watched region form)
  (define (is-watched known) #`(eq? (unsafe-fxvector-ref #,known '#,WATCHED) '#,(site-number region)))
  (define (transform use)
    #`(let-values ([(run) (#%plain-lambda () #,(cadr (syntax->list use)))])
        (if #,(state-test is-watched) ((unbox (mcar '#,(mcons on-region #f))) run) (run))))
  (macro-use form transform (list (switched-part region form form))))

;; (listof site) (site syntax -> syntax) -> (syntax -> syntax)
;; Gives a function that puts the code for its site, if it has one, in a form's place or body.
(define (placer sites make-code)
  (define unplaced (make-hash))
  (for ([site (in-list sites)])
    (hash-set! unplaced (cons (site-position site) (site-span site)) site))
  (λ (form)
    (define place (cons (syntax-position form) (syntax-span form)))
    (define site (hash-ref unplaced place #f))
    (hash-remove! unplaced place)
    (cond [(not site) form]
          [(zero? (site-skip site)) (make-code site form)]
          [else (rebuild form (append (for/list ([item (in-list (syntax->list form))]
                                                 [_ (in-range (site-skip site))])
                                        item)
                                      (list (make-code site form))))])))

;; syntax (listof site) (listof site) (natural (or/c exn #f) -> any) -> syntax
(define (insert-switches module sites regions report)
  (define place-switch (placer sites (λ (site form) (switch site form report))))
  (define place-region (placer regions watched))
  (let walk ([form module])
    (place-region
     (place-switch (if (pair? (syntax-e form)) (rebuild form (map-items walk form)) form)))))
