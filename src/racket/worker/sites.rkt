#lang racket/base
;; Puts switches, regions and the marks of units into a module's syntax, before it expands.
;;
;; sxmut adds a last form to the file's text, so that the language's own reader reads the mutants,
;; and the original keeps its lines and columns:
;;
;;   (sxmut-switches ((KIND POSITION SPAN SKIP (MUTANT FORM) ...) ...)
;;                   ((KIND POSITION SPAN SKIP (MUTANT QUIET?) ...) ...))
;;
;; Each FORM is what a mutant makes of the form at POSITION. If SKIP is 0 that is an expression;
;; otherwise it is a function, and the switch stands for its body, which follows SKIP items.
;; The mutant may have put the definition's parameters in another order. The KIND is `known`, or
;; `template` in a macro's template, or `unknown` where only the expander can tell what is an
;; expression.
;;
;; The second list has the forms that are watched. A `region` has no effect, so it can be evaluated
;; twice, and QUIET? says that this holds under the mutant too. A `macro` is the definition of one.

(require "setting.rkt" "slots.rkt" "switch.rkt")
(provide (struct-out site) (struct-out alternative) take-sites site-place place-of
         rebuild map-items map-forms move-to insert-switches UNIT)

;; The number is that of the site's first mutant.
(struct site (kind number position span skip alternatives))
(struct alternative (mutant form))

;; A unit's form has its number as this property, which macros pass on to their results.
(define UNIT 'sxmut-unit)

;; site -> pair
(define (site-place site) (cons (site-position site) (site-span site)))

;; syntax -> pair
(define (place-of form) (cons (syntax-position form) (syntax-span form)))

;; syntax any -> syntax
(define (rebuild form items) (datum->syntax form items form form))

;; (syntax -> syntax) syntax -> any
;; A form's contents, with a function applied to each item.
(define (map-items change form)
  (let walk ([rest (syntax-e form)])
    (cond [(pair? rest) (cons (change (car rest)) (walk (cdr rest)))]
          [(syntax? rest) (change rest)]
          [else rest])))

;; (syntax -> syntax) syntax -> syntax
;; Changes each form in this one, from the inside out.
(define (map-forms change form)
  (change (if (pair? (syntax-e form))
              (rebuild form (map-items (λ (item) (map-forms change item)) form))
              form)))

;; syntax syntax -> syntax
;; Gives the form the lines of another. Positions stay: they tell whose code an error is in.
(define (move-to place form)
  (define lines (- (syntax-line place) (syntax-line form)))
  (map-forms (λ (item)
               (define line (syntax-line item))
               (datum->syntax item (syntax-e item)
                              (vector (syntax-source item) (and line (max 1 (+ line lines)))
                                      (syntax-column item) (syntax-position item) (syntax-span item))
                              item))
             form))

;; ---- Reading

;; syntax -> site
(define (parse-site form)
  (syntax-case form ()
    [(kind position span skip (mutant replacement ...) ...)
     (let ([mutants (syntax->datum #'(mutant ...))])
       (site (syntax-e #'kind) (car mutants) (syntax-e #'position) (syntax-e #'span) (syntax-e #'skip)
             (for/list ([mutant (in-list mutants)]
                        [forms (in-list (map syntax->list (syntax->list #'((replacement ...) ...))))]
                        #:when (= (length forms) 1))
               (alternative mutant (car forms)))))]))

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

;; ---- Inserting

;; syntax syntax -> list
;; Bindings that give one definition's parameters the names that they have in another.
(define (renamings original form)
  (define (parameters definition) (or (syntax->list (cadr (syntax->list definition))) '()))
  (for/list ([old (in-list (parameters original))]
             [new (in-list (parameters form))]
             #:when (and (identifier? old) (not (eq? (syntax-e old) (syntax-e new)))))
    `[(,new) ,old]))

;; site syntax syntax -> syntax
(define (switched-part site original form)
  (if (zero? (site-skip site))
      form
      (own-code form `(sxmut-let ,(if (> (site-skip site) 1) (renamings original form) '())
                        ,@(list-tail (syntax->list form) (site-skip site))))))

;; source -> (site syntax -> syntax)
(define ((switch-maker source) site original)
  (switch-form original (source-name source) (site-number site) (switched-part site original original)
               (for/list ([choice (in-list (site-alternatives site))])
                 (cons (alternative-mutant choice)
                       (switched-part site original (move-to original (alternative-form choice)))))))

;; source -> (site syntax -> syntax)
(define ((region-maker source) region form)
  (define slot (region-slot source (site-number region)))
  (if (eq? (site-kind region) 'macro)
      (watched-macro-form form (source-name source) slot)
      (region-form form (source-name source) slot (switched-part region form form))))

;; (listof (cons pair any)) (any syntax -> syntax) -> (syntax -> syntax)
;; Gives a function that changes the first form that it gets at each of these places.
(define (at-places entries change)
  (define waiting (make-hash entries))
  (λ (form)
    (define value (hash-ref waiting (place-of form) #f))
    (hash-remove! waiting (place-of form))
    (if value (change value form) form)))

;; (listof site) (site syntax -> syntax) -> (syntax -> syntax)
;; The code takes the place of the site's form, or of its body.
(define (at-sites sites make-code)
  (at-places (map (λ (site) (cons (site-place site) site)) sites)
             (λ (site form)
               (define head (for/list ([item (in-list (or (syntax->list form) '()))]
                                       [_ (in-range (site-skip site))])
                              item))
               (if (null? head)
                   (make-code site form)
                   (rebuild form (append head (list (make-code site form))))))))

;; syntax source (listof site) (listof site) -> syntax
(define (insert-switches module source sites regions)
  (define units
    (for/list ([(unit number) (in-indexed (source-units source))])
      (cons (cons (car unit) (cadr unit)) number)))
  (map-forms (compose1 (at-places units (λ (number form) (syntax-property form UNIT number)))
                       (at-sites regions (region-maker source))
                       (at-sites sites (switch-maker source)))
             module))
