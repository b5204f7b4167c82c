#lang racket/base
;; The names that a host's checks can see, and their values.

(require racket/list "../worker/project.rkt" "expressions.rkt" "host.rkt")
(provide enter-scope project-names scope-teaching? scope-find scope-value compile-function)

(struct scope (namespace teaching? cache))

;; (-> any) -> any
(define (or-false thunk) (with-handlers ([exn:fail? (λ (_) #f)]) (thunk)))

;; any -> syntax
(define (in-scope e) (namespace-syntax-introduce (datum->syntax #f e)))

;; any -> list
(define (requires-in e)
  (cond [(form? e '(require)) (list e)]
        [(call? e) (append-map requires-in e)]
        [else '()]))

;; any -> any
(define (helper? form)
  (or (form? form '(struct define-struct define-syntax-rule))
      (and (form? form '(define)) (pair? (cadr form)))))

;; list boolean -> list
;; Gives the functions, macros and structures that the tests define for themselves.
(define (helpers-in forms with-own?)
  (append* (for/list ([form (in-list forms)])
             (cond [(and (form? form '(module+)) (eq? (cadr form) 'test))
                    (helpers-in (cddr form) #t)]
                   [(and with-own? (helper? form)) (list form)]
                   [else '()]))))

;; any host -> any
(define (with-own-path spec host)
  (if (and (form? spec '(submod)) (equal? (cadr spec) "..") (host-submodule? host))
      `(submod (file ,(path->string (host-path host))) ,@(cddr spec))
      spec))

;; host boolean -> void
;; A program has had its own imports already.
(define (import! host program?)
  (unless program? (namespace-require (host-language host)))
  (when (teaching-host? host)
    (or-false (λ () (namespace-require '(only lang/prim first-order->higher-order)))))
  (for* ([form (in-list (requires-in (host-forms host)))]
         #:unless (and program? (member form (host-forms host)))
         [spec (in-list (cdr form))]
         #:unless (form? spec '(for-syntax for-label)))
    (or-false (λ () (eval #`(require #,(in-scope (with-own-path spec host))))))))

;; host -> scope
;; A module under test is run. A mere test file is not.
(define (enter-scope host)
  (define program? (program-host? host))
  (define-values (folder _name _must-be-folder?) (split-path (host-path host)))
  (current-directory folder)
  (current-load-relative-directory folder)
  (when program? (dynamic-require (host-path host) #f))
  (define namespace (if program? (module->namespace (host-path host)) (current-namespace)))
  (parameterize ([current-namespace namespace])
    (import! host program?)
    (for ([form (in-list (helpers-in (host-forms host) (not program?)))])
      (or-false (λ () (eval form)))))
  (scope namespace (teaching-host? host) (make-hash)))

;; module-path-index -> boolean
(define (of-project? index)
  (define name (or-false (λ () (resolved-module-path-name (module-path-index-resolve index)))))
  (in-project? (if (pair? name) (car name) name)))

;; scope -> (listof symbol)
;; These are the names that the project's files define, in a fixed order.
(define (project-names scope)
  (define modules (make-hasheq))
  (define (own? name)
    (define binding (identifier-binding (namespace-symbol->identifier name)))
    (and (pair? binding) (hash-ref! modules (car binding) (λ () (of-project? (car binding))))))
  (parameterize ([current-namespace (scope-namespace scope)])
    (sort (filter own? (filter symbol-interned? (namespace-mapped-symbols))) symbol<?)))

;; scope any (-> syntax) -> (or/c box #f)
(define (evaluate scope key make-code)
  (hash-ref! (scope-cache scope) key
             (λ () (parameterize ([current-namespace (scope-namespace scope)])
                     (or-false (λ () (box (eval-syntax (make-code)))))))))

;; scope (listof symbol) expression -> (or/c procedure #f)
(define (compile-function scope variables e)
  (define found
    (evaluate scope (cons variables e) (λ () #`(lambda #,(in-scope variables) #,(in-scope e)))))
  (and found (unbox found)))

;; scope expression -> (or/c box #f)
(define (scope-value scope e) (evaluate scope (box e) (λ () #`(#%expression #,(in-scope e)))))

;; scope symbol -> (or/c procedure #f)
;; Gives the function that a call of this name applies. In the first teaching languages the name
;; alone is no expression.
(define (scope-find scope name)
  (define found
    (or (scope-value scope name)
        (and (scope-teaching? scope) (scope-value scope `(first-order->higher-order ,name)))))
  (and found (procedure? (unbox found)) (unbox found)))
