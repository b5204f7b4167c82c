#lang racket/base
;; Fits a student's module to the solution, as it is read. The solution exports all that it defines,
;; under a prefix. The student's definitions of those names go, and each form that is left becomes a
;; step, whose failure does not stop those that follow.

(require (only-in racket/base [#%require sxmut-require]) (only-in '#%unsafe unsafe-get-place-table)
         "expanded.rkt" "project.rkt" "sites.rkt" (only-in "substitutes.rkt" own-module))
(provide with-exports fit-to-solution on-step!)

(define PREFIX 'sxmut:)

;; syntax -> any
(define (head-of form) (syntax-case form () [(head . _) (syntax-e #'head)] [_ #f]))

;; ((listof syntax) -> list) syntax -> syntax
(define (map-body change module)
  (syntax-case module ()
    [(head name language body)
     (eq? (head-of #'body) '#%module-begin)
     (map-module change module)]
    [(head name language . forms)
     (rebuild module (list* #'head #'name #'language (change (syntax->list #'forms))))]))

;; syntax -> syntax
(define (with-exports module)
  (define forms `((,#'sxmut-require ,(own-module "definitions.rkt"))
                  (sxmut-export-definitions ,PREFIX)))
  (map-body (λ (own) (append (syntax->list (datum->syntax #f forms)) own)) module))

;; (listof path) -> (hash symbol list)
;; Gives for each name of the solution the clause that imports it.
(define (imports-from solution)
  (for*/hasheq ([file (in-list (reverse solution))]
                [exports (in-list (call-with-values (λ () (module->exports file)) list))]
                [export (in-list (cond [(assv 0 exports) => cdr] [else '()]))]
                [text (in-value (symbol->string (car export)))]
                [parts (in-value (regexp-match (format "^~a(.+)" PREFIX) text))]
                #:when parts)
    (define name (string->symbol (cadr parts)))
    (values name `(rename ,file ,name ,(car export)))))

;; syntax -> (or/c symbol #f)
;; Gives the name that a form defines, or whose signature it declares.
(define (subject-of form)
  (and (symbol? (head-of form))
       (regexp-match? #rx"^(define.*|struct|:)$" (symbol->string (head-of form)))
       (let leftmost ([part (cdr (syntax->datum form))])
         (if (pair? part) (leftmost (car part)) part))))

;; path syntax (listof path) -> any
(define (requires-any? file module solution)
  (define (solution? datum)
    (with-handlers ([exn:fail? (λ (_) #f)])
      (member (resolved-module-path-name
               ((current-module-name-resolver) datum (make-resolved-module-path file) #f #f))
              solution)))
  (let search ([datum (syntax->datum module)] [required? #f])
    (or (and required? (module-path? datum) (solution? datum))
        (and (pair? datum) (list? datum)
             (ormap (λ (item) (search item (or required? (eq? (car datum) 'require)))) datum)))))

;; syntax (listof path) -> syntax
(define (give-way module solution)
  (define known (imports-from solution))
  (define wanted (make-hasheq))
  (for-each-form (λ (part)
                   (when (hash-ref known (syntax-e part) #f)
                     (hash-set! wanted (syntax-e part) (hash-ref known (syntax-e part)))))
                 module)
  (map-body (λ (forms)
              (cons (datum->syntax #f `(,#'sxmut-require ,@(hash-values wanted)))
                    (filter (λ (form) (not (hash-ref known (subject-of form) #f))) forms)))
            module))

;; (path natural (-> any) (-> any) -> any) -> void
;; The function runs the form that starts on a line. The last thunk stands in if that fails.
(define (on-step! step)
  (hash-set! (unsafe-get-place-table) 'sxmut-step
             (λ (file line count run)
               (define (instead) (apply values (build-list count (λ (_) (gensym 'failed)))))
               (step file line run instead))))

;; path syntax -> syntax
(define (with-steps file module)
  (define (as-step form count expression)
    (define line +inf.0)
    (for-each-form (λ (part)
                     (when (and (equal? (syntax-source part) file) (syntax-line part))
                       (set! line (min line (syntax-line part)))))
                   form)
    (if (or (eqv? line +inf.0) (memq (core-form expression) '(lambda λ case-lambda)))
        expression
        #`(#%plain-app (#%plain-app hash-ref (#%plain-app unsafe-get-place-table) 'sxmut-step)
                       '#,file '#,(inexact->exact line) '#,count (#%plain-lambda () #,expression))))
  (define (change form)
    (define count
      (if (eq? (core-form form) 'define-values) (length (cadr (syntax->datum form))) 0))
    (map-module-form form (λ (expression) (as-step form count expression))
                     (λ (submodule) (with-steps file submodule)) void))
  (map-module (λ (forms) (map change forms)) module))

;; path syntax (listof path) -> syntax
;; A module that requires the solution itself keeps all its definitions.
(define (fit-to-solution file module solution)
  (with-steps file (expand-module file (if (requires-any? file module solution)
                                           module
                                           (give-way module solution)))))
