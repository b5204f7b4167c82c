;; Runs one file's tests as `raco test` would, but exits with 0 only if they pass.
;;
;;   drive.rkt test|compile FILE MUTATED-FILE
;;
;; On descriptor 3 it says `read PATH` for each file that is opened, `write` when one is changed,
;; `execute` when another program is started, and `load-error` when a module does not compile.
;; The mode `compile` runs nothing, and says `compile-error MESSAGE` unless the file compiles without
;; its `test` submodule.
(module drive racket/base
  (require ffi/unsafe/port)

  (define-values (mode file mutated)
    (apply values (map string->bytes/latin-1 (vector->list (current-command-line-arguments)))))
  (define channel (unsafe-file-descriptor->port 3 'channel '(write)))
  (define namespace (current-namespace))
  (define said (make-hash))

  ;; bytes -> void
  (define (say line)
    (unless (hash-ref said line #f)
      (hash-set! said line #t)
      (write-bytes (bytes-append line #"\n") channel)
      (flush-output channel)))

  ;; path -> bytes
  (define (full-name path)
    (path->bytes (simplify-path (path->complete-path path) #f)))

  ;; symbol (or/c path #f) (listof symbol) -> void
  (define (note-access who path modes)
    (cond
      [(memq 'execute modes) (say #"execute")]
      [(or (memq 'write modes) (memq 'delete modes)) (say #"write")]
      [(and path (memq 'read modes) (not (regexp-match? #rx#"[.]zo$" (path->bytes path))))
       (say (bytes-append #"read " (full-name path)))]))

  ;; (-> any) -> any
  (define (compiling thunk)
    (with-handlers ([exn:fail? (lambda (failure)
                                 (say #"load-error")
                                 (raise failure))])
      (thunk)))

  ;; A module may also be loaded late, by `dynamic-require`.
  (define load-module (current-load/use-compiled))
  (define (load-watching path name)
    (if (equal? (full-name path) mutated)
        (compiling (lambda () (load-module path name)))
        (load-module path name)))

  ;; module-path symbol -> any; #f unless the tests have loaded that library.
  (define (library-value library name)
    (parameterize ([current-namespace namespace])
      (and (with-handlers ([exn:missing-module? (lambda (_) #f)]) (module-declared? library #f))
           (dynamic-require library name))))

  ;; -> boolean
  (define (has-failed?)
    (define test-log (library-value 'rackunit/log 'test-log))
    (define test-report (library-value 'raco/testing 'test-report))
    (define test-object (library-value 'test-engine/test-engine 'current-test-object))
    (or (and test-log (positive? (car (test-log))))
        (and test-report (positive? (car (test-report))))
        (and test-object
             (pair? ((library-value 'test-engine/test-engine 'test-object-failed-checks)
                     (test-object))))))

  ;; symbol -> (or/c module-path #f)
  (define (submodule name)
    (define path `(submod ,(bytes->path file) ,name))
    (and (compiling (lambda () (module-declared? path #t))) path))

  ;; syntax -> syntax
  (define (without-tests form)
    (define (keep item)
      (syntax-case item ()
        [(kind name . _) (and (memq (syntax-e #'kind) '(module module* module+))
                              (eq? (syntax-e #'name) 'test))
                         '()]
        [_ (list (without-tests item))]))
    (syntax-case form ()
      [(kind item ...)
       (memq (syntax-e #'kind) '(module #%module-begin))
       (datum->syntax form (apply append (map keep (syntax->list form))) form form)]
      [_ form]))

  ;; -> void
  (define (compile-file)
    (define path (bytes->path file))
    (define (reject message) (say (string->bytes/utf-8 (format "compile-error ~a" message))))
    (with-handlers ([exn:fail? (lambda (failure) (reject (exn-message failure)))])
      (parameterize ([current-load-relative-directory (current-directory)]
                     [error-display-handler (lambda (message _) (reject message))]
                     [port-count-lines-enabled #t]
                     [read-accept-reader #t]
                     [read-accept-lang #t])
        (define form (call-with-input-file* path (lambda (in) (read-syntax path in))))
        (compile ((dynamic-require 'syntax/modread 'check-module-form)
                  (without-tests form) 'ignored path)))))

  ;; -> none
  (define (run-tests)
    (define really-exit (exit-handler))
    (parameterize ([current-command-line-arguments (vector)]
                   [current-load/use-compiled load-watching]
                   [current-security-guard
                    (make-security-guard (current-security-guard) note-access void void)]
                   [exit-handler (lambda (status) (really-exit (if (has-failed?) 1 status)))])
      (define tests (or (submodule 'test) (bytes->path file)))
      (define configuration (submodule 'configure-runtime))
      (when configuration (dynamic-require configuration #f))
      (dynamic-require tests 0)
      ((executable-yield-handler) 0)
      (exit 0)))

  (void (if (equal? mode #"test") (run-tests) (compile-file))))
