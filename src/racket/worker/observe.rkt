#lang racket/base
;; Asks the expander which forms are expressions, where sxmut's table of forms cannot tell.
;;
;; Each form is marked, and the module is expanded. A form is an expression if its mark comes out on
;; run-time expressions and nowhere else: on no binder, and in nothing that is quoted.

(require "expanded.rkt" "sites.rkt")
(provide settle-sites)

(define PLACE 'sxmut-place)

;; syntax -> (hash box boolean)
(define (expressions-in expanded)
  (define found (make-hash))
  (define ((note! expression?) form)
    (for ([mark (in-list (marks-of form PLACE))])
      (hash-update! found mark (λ (so-far) (and so-far expression?)) #t)))
  (define other (note! #f))
  ;; A definition or a class must see a function as it is written. A literal keeps its own mark.
  (define (expression form)
    (define own (marks-of form PLACE))
    ((note! (not (memq (core-form form) '(lambda λ case-lambda)))) form)
    (map-expression form expression (λ (body) (map expression body))
                    (λ (part)
                      (unless (and (eq? (core-form form) 'quote)
                                   (null? (remove* own (marks-of part PLACE))))
                        (other part)))))
  (define (module-form form)
    (when (eq? (core-form form) 'define-values) (other form))
    (map-module-form form expression module other))
  (define (module form) (map-module (λ (forms) (map module-form forms)) form))
  (module expanded)
  found)

;; syntax pair -> (or/c (listof syntax) #f)
;; Gives the form at this place, followed by those around it.
(define (forms-around module place)
  (let search ([form module] [around '()])
    (define position (syntax-position form))
    (cond [(equal? (place-of form) place) (cons form around)]
          [(and position (pair? around) (pair? (cdr around)) (> position (car place))) #f]
          [else (let next ([rest (syntax-e form)])
                  (and (pair? rest)
                       (or (search (car rest) (cons form around)) (next (cdr rest)))))])))

;; Each mutant is a copy of its site, as in src/racket/switches.c.
(define LARGEST-SITE 12000)

;; (listof syntax) hash -> (or/c syntax #f)
;; An operator is no site, since its mutant may be a macro.
(define (smallest-expression forms expressions)
  (for/first ([form (in-list forms)] [parent (in-list (cdr forms))]
              #:when (hash-ref expressions (box (place-of form)) #f)
              #:unless (eq? form (car (syntax-e parent)))
              #:when (<= (syntax-span form) LARGEST-SITE))
    form))

;; syntax syntax alternative -> alternative
(define (widened form inner choice)
  (define replacement (move-to inner (alternative-form choice)))
  (alternative (alternative-mutant choice)
               (map-forms (λ (item) (if (equal? (place-of item) (place-of inner)) replacement item))
                          form)))

;; syntax (listof site) (syntax -> syntax) -> (listof site)
;; Moves the mutants of each unknown site to the smallest expression around it, if there is one.
(define (settle-sites module sites expand)
  (define (unknown? site) (eq? (site-kind site) 'unknown))
  (define settled (make-hash))
  (when (ormap unknown? sites)
    (define (mark form) (syntax-property form PLACE (box (place-of form))))
    (define expressions (expressions-in (expand (map-forms mark module))))
    (for* ([old (in-list (filter unknown? sites))]
           [forms (in-value (forms-around module (site-place old)))]
           [form (in-value (and forms (smallest-expression forms expressions)))]
           #:when form
           [choice (in-list (site-alternatives old))])
      (hash-update! settled (place-of form)
                    (λ (others) (cons (widened form (car forms) choice) others)) '())))
  (define known (filter (λ (site) (not (unknown? site))) sites))
  (for ([site (in-list known)]) (hash-remove! settled (site-place site)))
  (append known
          (sort (for/list ([(place choices) (in-hash settled)])
                  (define in-order (sort choices < #:key alternative-mutant))
                  (site 'observed (alternative-mutant (car in-order)) (car place) (cdr place) 0
                        in-order))
                < #:key site-number)))
