#lang racket/base
;; Compiles the worker in its folder, and the installed test frameworks with their adapters into the
;; root for bytecode below it. The compilation manager is not used, because it would also rebuild any
;; library of the user's that it found out of date.
;;
;;   install.rkt SOURCE...     each source after those that it requires

(require racket/file racket/path syntax/modcode syntax/modread "adapters.rkt")

(define sources
  (for/list ([word (current-command-line-arguments)]) (bytes->path (string->bytes/latin-1 word))))
(define folder (path-only (car sources)))

;; path path bytes -> path
(define (compiled-file root source extension)
  (build-path (if root (reroot-path (path-only source) root) (path-only source))
              "compiled" (path-add-extension (file-name-from-path source) extension)))

;; compiled-expression path -> void
(define (save code file)
  (make-parent-directory* file)
  (write-to-file code file #:exists 'truncate))

;; path -> (listof syntax)
(define (read-forms file)
  (call-with-input-file* file
    (λ (in)
      (port-count-lines! in)
      (with-module-reading-parameterization
        (λ () (for/list ([form (in-port (λ (in) (read-syntax file in)) in)]) form))))))

;; symbol -> symbol
(define (wrapper-name function) (string->symbol (format "sxmut-~a" function)))

;; list -> list
;; The wrappers stand in a submodule. In the module itself they would change the numbers that the
;; expander gives to its variables.
(define (submodule-for adapter)
  (syntax-case (car (read-forms (build-path folder "events.rkt"))) ()
    [(_ _ language (_ . events))
     `(module sxmut racket/base
        (require ,@(cadr adapter))
        ,@(filter (λ (form) (not (eq? (car form) 'provide))) (syntax->datum #'events))
        ,@(for/list ([wrapper (in-list (cddr adapter))])
            `(begin (provide ,(wrapper-name (car wrapper)))
                    (define ,(wrapper-name (car wrapper)) ,(caddr wrapper)))))]))

;; path syntax list -> (values syntax boolean)
;; Gives the module with its functions wrapped, and whether it has them all.
(define (adapt source module adapter)
  (define missing (cddr adapter))
  (define (adapt-form form)
    (syntax-case form ()
      [(head (name . formals) body ...)
       (and (eq? (syntax-e #'head) 'define) (assq (syntax-e #'name) missing))
       (let ([wrapper (assq (syntax-e #'name) missing)])
         (set! missing (remq wrapper missing))
         (datum->syntax form
                        `(,#'head ,(cadr (syntax->list form))
                                  (,(wrapper-name (car wrapper))
                                   (lambda () ,@(cddr (syntax->list form)))
                                   ,@(cadr wrapper)
                                   ,@(filter identifier? (or (syntax->list #'formals) '()))))
                        form))]
      [(head file)
       (and (eq? (syntax-e #'head) 'include) (string? (syntax-e #'file)))
       (datum->syntax form
                      (let ([included (build-path (path-only source) (syntax-e #'file))])
                        `(begin ,@(map adapt-form (read-forms included)))))]
      [_ form]))
  (define (adapt-body forms)
    (list* (submodule-for adapter) '(#%require (submod "." sxmut))
           (map adapt-form (syntax->list forms))))
  (define adapted
    (syntax-case module ()
      [(head name language (begin . forms))
       (eq? (syntax-e #'begin) '#%module-begin)
       `(,#'head ,#'name ,#'language (,#'begin ,@(adapt-body #'forms)))]
      [(head name language . forms) `(,#'head ,#'name ,#'language ,@(adapt-body #'forms))]))
  (values (datum->syntax module adapted module module) (null? missing)))

;; compiled-module-expression -> (listof symbol)
;; Other modules' bytecode may refer to any of these.
(define (variables-of code)
  (cond [(assv 0 (module-compiled-indirect-exports code)) => cdr] [else '()]))

;; path -> (or/c path #f)
(define (record-of-dependencies source)
  (for*/first ([root (in-list (current-compiled-file-roots))]
               [file (in-value (compiled-file (and (path-string? root) (complete-path? root) root)
                                              source #".dep"))]
               #:when (file-exists? file))
    file))

;; list -> void
;; With the original's record beside it, `raco make` takes the adapted module for the original.
(define (install-adapter adapter)
  (define source
    (resolved-module-path-name (module-path-index-resolve (module-path-index-join (car adapter) #f))))
  (define-values (form whole?) (adapt source (car (read-forms source)) adapter))
  (define root (build-path folder "bytecode"))
  (parameterize ([current-load-relative-directory (path-only source)]
                 [current-write-relative-directory (path-only source)])
    (define code (and whole? (compile (check-module-form form 'ignored source))))
    (when (and code (null? (remq* (variables-of code) (variables-of (get-module-code source)))))
      (save code (compiled-file root source #".zo"))
      (when (record-of-dependencies source)
        (copy-file (record-of-dependencies source) (compiled-file root source #".dep"))))))

(parameterize ([current-namespace (make-base-empty-namespace)])
  (for ([source (in-list sources)])
    (save (get-module-code source #:choose (λ _ 'src)) (compiled-file #f source #".zo")))
  ;; A framework that is not installed, or that has changed too much, goes without.
  (for ([adapter (in-list ADAPTERS)])
    (with-handlers ([exn:fail? void])
      (install-adapter adapter))))
