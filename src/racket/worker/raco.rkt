#lang racket/base
;; What both the worker and the cold driver do as `raco test` does.

(provide entry-points logged-failure? forget-queued-checks! run-queued-checks!
         show-failed-checks without-test-submodule decode-word note-input note-compiling note-testing)

(define namespace (current-namespace))

;; string -> bytes
;; sxmut sends each byte of an argument as one character, which no locale can spoil.
(define (decode-word word) (string->bytes/latin-1 word))

;; path -> (listof module-path)
;; Declares a test file, and gives the modules to run.
(define (entry-points file)
  (module-declared? file #t)
  (define (submodule name)
    (and (module-declared? `(submod ,file ,name) #t) `(submod ,file ,name)))
  (filter values (list (submodule 'configure-runtime) (or (submodule 'test) file))))

;; string string -> (or/c resolved-module-path #f)
(define (library collection file)
  (define path (collection-file-path file collection #:fail (λ (_) #f)))
  (and path (make-resolved-module-path (simplify-path path #f))))

(define rackunit-log (library "rackunit" "log.rkt"))
(define raco-log (library "raco" "testing.rkt"))
(define test-engine (library "test-engine" "test-engine.rkt"))

;; Racket expands a reference to get a function that has keywords or a contract, which is slow.
(define known-values (make-hash))

;; (or/c resolved-module-path #f) symbol -> any
;; Gives #f unless the tests have loaded that library.
(define (library-value library name)
  (parameterize ([current-namespace namespace])
    (and library (module-declared? library #f)
         (hash-ref! known-values (cons library name) (λ () (dynamic-require library name))))))

;; -> (or/c test-object #f)
(define (failed-test-object)
  (define current (library-value test-engine 'current-test-object))
  (and current (pair? ((library-value test-engine 'test-object-failed-checks) (current))) (current)))

;; -> any
;; This holds even where a framework has no adapter.
(define (logged-failure?)
  (or (for/or ([counts (list (library-value rackunit-log 'test-log)
                             (library-value raco-log 'test-report))])
        (and counts (positive? (car (counts)))))
      (failed-test-object)))

;; -> void
;; `check-expect` only adds its check to a queue, which all modules share.
(define (forget-queued-checks!) ((or (library-value test-engine 'initialize-test-object!) void)))

;; -> any
(define (run-queued-checks!) ((library-value test-engine 'run-tests!)))

;; -> void
;; `check-expect` shows its failures only once all checks have run.
(define (show-failed-checks)
  (define (markup name) (dynamic-require 'test-engine/test-markup name))
  (when (failed-test-object)
    (parameterize ([current-namespace namespace])
      ((markup 'display-test-results!) ((markup 'test-object->markup) (failed-test-object) #f)))))

;; syntax -> syntax
(define (without-test-submodule form)
  (define (test-submodule? item)
    (define parts (syntax->list item))
    (and parts (> (length parts) 2)
         (memq (syntax-e (car parts)) '(module module+ module*))
         (eq? (syntax-e (cadr parts)) 'test)))
  (define items (syntax->list form))
  (if (and (pair? items) (memq (syntax-e (car items)) '(module #%module-begin)))
      (datum->syntax form
                     (for/list ([item (in-list items)] #:unless (test-submodule? item))
                       (without-test-submodule item))
                     form form)
      form))

;; ---- Notes for the supervisor, as in src/process/inputs.h

;; bytes -> void
(define (note text) (void (file-exists? (bytes->path (bytes-append #"/.sxmut-note/" text)))))

;; path -> void
(define (note-input file) (note (bytes-append #"f" (path->bytes file))))

;; -> void
(define (note-compiling) (note #"c"))

;; -> void
(define (note-testing) (note #"t"))
