#lang racket/base
;; Evaluates expressions as if they stood among a host's checks. Calls are interpreted, as compiling
;; each would take a hundred times as long.

(require racket/list "../worker/project.rkt" "expressions.rkt" "host.rkt")
(provide enter-scope project-names scope-find scope-value prepare)

(struct scope (namespace cache))

;; (-> any) -> any
(define (or-false thunk) (with-handlers ([exn:fail? (λ (_) #f)]) (thunk)))

;; any (listof symbol) -> (listof any)
(define (forms-with e heads)
  (cond [(form? e heads) (list e)]
        [(and (list? e) (not (literal? e))) (append-map (λ (item) (forms-with item heads)) e)]
        [else '()]))

;; list boolean -> list
;; Gives the functions, macros and structures that the tests define for themselves.
(define (helpers-in forms with-own?)
  (append* (for/list ([form (in-list forms)])
             (cond [(and (form? form '(module+)) (eq? (cadr form) 'test)) (helpers-in (cddr form) #t)]
                   [(and with-own? (or (form? form '(struct define-struct define-syntax-rule))
                                       (and (form? form '(define)) (pair? (cadr form)))))
                    (list form)]
                   [else '()]))))

;; host boolean -> scope
;; With `program?` the host is a module under test, and is run. A mere test file is not.
(define (enter-scope host program?)
  (define-values (folder _name _must-be-folder?) (split-path (host-path host)))
  (current-directory folder)
  (current-load-relative-directory folder)
  (when program? (dynamic-require (host-path host) #f))
  (define namespace (if program? (module->namespace (host-path host)) (current-namespace)))
  (parameterize ([current-namespace namespace])
    (unless program? (namespace-require (host-language host)))
    (for* ([form (in-list (forms-with (host-forms host) '(require)))]
           [spec (in-list (cdr form))]
           #:unless (form? spec '(for-syntax for-label))
           #:unless (and program? (member form (host-forms host))))
      (or-false (λ () (eval #`(require #,(in-scope (with-own-path spec host)))))))
    (for ([form (in-list (helpers-in (host-forms host) (not program?)))])
      (or-false (λ () (eval form))))
    (scope namespace (make-hash))))

;; any host -> any
(define (with-own-path spec host)
  (if (and (form? spec '(submod)) (equal? (cadr spec) "..") (host-submodule? host))
      `(submod (file ,(path->string (host-path host))) ,@(cddr spec))
      spec))

;; any -> syntax
(define (in-scope e) (namespace-syntax-introduce (datum->syntax #f e)))

;; scope -> (listof (cons symbol path))
;; These are the names that the project's files define, in a fixed order.
(define (project-names scope)
  (define files (make-hasheq))
  (define (file-of index)
    (define name (resolved-module-path-name (module-path-index-resolve index)))
    (define file (if (pair? name) (car name) name))
    (and (in-project? file) file))
  (parameterize ([current-namespace (scope-namespace scope)])
    (sort (for*/list ([name (in-list (namespace-mapped-symbols))]
                      #:when (symbol-interned? name)
                      [binding (in-value (identifier-binding (namespace-symbol->identifier name)))]
                      #:when (pair? binding)
                      [file (in-value (hash-ref! files (car binding)
                                                 (λ () (or-false (λ () (file-of (car binding)))))))]
                      #:when file)
            (cons name file))
          symbol<? #:key car)))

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

;; scope symbol -> (or/c box #f)
(define (scope-value scope name) (evaluate scope name (λ () #`(#%expression #,(in-scope name)))))

;; scope symbol -> (or/c procedure #f)
(define (scope-find scope name)
  (define found (scope-value scope name))
  (and found (procedure? (unbox found)) (unbox found)))

;; scope expression -> (or/c (-> any) #f)
;; All that needs the expander is done here, so the thunk may be broken off.
(define (prepare scope expression)
  (let/ec escape
    (define (compiled e variables)
      (define used (remove-duplicates (filter (λ (name) (mentions? e name)) variables)))
      (define function (or (compile-function scope used e) (escape #f)))
      (λ (bound) (apply function (map (λ (name) (cdr (assq name bound))) used))))
    (define (call function operands variables)
      (let split ([rest operands] [named '()] [plain '()])
        (cond [(null? rest) (caller function (sort named keyword<? #:key car) (reverse plain))]
              [(not (keyword? (car rest))) (split (cdr rest) named (cons (walk (car rest) variables) plain))]
              [(null? (cdr rest)) (escape #f)]
              [else (split (cddr rest) (cons (cons (car rest) (walk (cadr rest) variables)) named)
                           plain)])))
    (define (sequence bindings body variables)
      (if (null? bindings)
          (let ([steps (map (λ (e) (walk e variables)) body)])
            (λ (bound) (let next ([steps steps])
                         (cond [(null? (cdr steps)) ((car steps) bound)]
                               [else ((car steps) bound) (next (cdr steps))]))))
          (let ([name (caar bindings)] [value (walk (cadar bindings) variables)])
            (define rest (sequence (cdr bindings) body (cons name variables)))
            (λ (bound) (rest (cons (cons name (value bound)) bound))))))
    (define (walk e variables)
      (cond [(literal? e) (λ (_) (literal-value e))]
            [(memq e variables) (λ (bound) (cdr (assq e bound)))]
            [(symbol? e) (let ([value (unbox (or (scope-value scope e) (escape #f)))]) (λ (_) value))]
            [(not (and (pair? e) (list? e))) (escape #f)]
            [(steps? e) (sequence (cadr e) (cddr e) variables)]
            [(and (form? e '(lambda)) (= (length e) 3) (null? (cadr e)))
             (let ([body (walk (caddr e) variables)]) (λ (bound) (λ () (body bound))))]
            [(and (form? e '(send)) (> (length e) 2) (scope-find scope 'dynamic-send))
             (walk `(dynamic-send ,(cadr e) ',(caddr e) ,@(cdddr e)) variables)]
            [(or (not (symbol? (car e))) (memq (car e) variables) (scope-find scope (car e)))
             (call (walk (car e) variables) (cdr e) variables)]
            [else (compiled e variables)]))
    ;; As in a source, the literals become immutable.
    (define run (walk (syntax->datum (datum->syntax #f expression)) '()))
    (λ () (run '()))))

;; procedure (listof (cons keyword procedure)) (listof procedure) -> procedure
(define ((caller function named plain) bound)
  (define (values-of parts) (map (λ (part) (part bound)) parts))
  (keyword-apply (function bound) (map car named) (values-of (map cdr named)) (values-of plain)))
