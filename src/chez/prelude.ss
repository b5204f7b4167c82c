;; What src/scheme/worker/worker.scm needs of Chez Scheme.
(load-shared-object (cadr (command-line)))

(library (sxmut system)
  (export send-line forbid-effects microseconds await-fork end-process read-file change-folder!
          call-handling-errors accident? expand-ahead)
  (import (chezscheme))

  ;; The interpreter cannot call C.
  (define (c-function name operands result)
    (compile `(foreign-procedure ,name ,operands ,result) (scheme-environment)))

  (define send-line (c-function "sxmut_say" '(string) 'void))
  (define microseconds (c-function "sxmut_microseconds" '() 'int))
  (define c-serve (c-function "sxmut_serve" '() 'void))
  (define c-exit (begin (load-shared-object "libc.so.6") (c-function "_exit" '(int) 'void)))

  (define (forbid-effects filter) (zero? ((c-function "sxmut_forbid_effects" '(string) 'int) filter)))

  (define (flush-console)
    (flush-output-port (console-output-port))
    (flush-output-port (console-error-port)))

  ;; A fork that starts just after a collection seldom needs one.
  (define (await-fork)
    (flush-console)
    (collect 0)
    (c-serve))

  ;; Chez Scheme expands quickly enough.
  (define expand-ahead void)

  (define (end-process status)
    (flush-console)
    (c-exit status))

  (define (read-file path) (call-with-input-file path read))
  (define (change-folder! folder) (current-directory folder))

  (define (call-handling-errors thunk handler)
    (guard (error [else (handler error)])
      (parameterize ([exit-handler (lambda _ (assertion-violation 'exit "called"))])
        (thunk))))

  ;; Whether a primitive raised it, and not the program on purpose.
  (define (accident? error)
    (and (assertion-violation? error)
         (or (not (who-condition? error))
             (and (symbol? (condition-who error))
                  (top-level-bound? (condition-who error) (scheme-environment)))))))

