#lang racket/base
;; Exits with 0 if the module at the path compiles without its `test` submodule.

(require syntax/modread)

(define path (path->complete-path (vector-ref (current-command-line-arguments) 0)))

;; syntax -> syntax
(define (without-tests form)
  (define (head-of item) (map syntax-e (or (syntax->list item) '())))
  (define (test? item)
    (define head (head-of item))
    (and (> (length head) 1) (memq (car head) '(module module* module+)) (eq? (cadr head) 'test)))
  (if (and (pair? (head-of form)) (memq (car (head-of form)) '(module #%module-begin)))
      (datum->syntax form
                     (for/list ([item (syntax->list form)] #:unless (test? item))
                       (without-tests item))
                     form form)
      form))

(parameterize ([current-namespace (make-base-namespace)]
               [current-load-relative-directory (simplify-path (build-path path 'up) #f)])
  (define form (with-module-reading-parameterization
                 (λ () (call-with-input-file path (λ (in) (read-syntax path in))))))
  (void (compile (check-module-form (without-tests form) 'ignored path))))
