;; What src/scheme/worker/worker.scm needs of Guile.
(define-module (sxmut switch)
  #:use-module (system foreign))

(define library (dynamic-link (cadr (command-line))))

(define (c-function name library result . operands)
  (pointer->procedure result (dynamic-func name library) operands))

(define c-say (c-function "sxmut_say" library void '*))
(define c-serve (c-function "sxmut_serve" library void))
(define c-forbid-effects (c-function "sxmut_forbid_effects" library int '*))
(define microseconds (c-function "sxmut_microseconds" library int))
(define set-finalizing! (c-function "scm_set_automatic_finalization_enabled" (dynamic-link) int int))

(define (send-line line) (c-say (string->pointer line "UTF-8")))
(define (forbid-effects filter) (zero? (c-forbid-effects (string->pointer filter))))

;; Finalizers have a thread of their own, which a fork would lack. A fork that starts just after a
;; collection seldom needs one.
(define (await-fork)
  (flush-all-ports)
  (set-finalizing! 0)
  (gc)
  (c-serve)
  (set-finalizing! 1))

(define (end-process status)
  (flush-all-ports)
  (primitive-_exit status))

(define (read-file path) (call-with-input-file path read #:encoding "UTF-8"))
(define (change-folder! folder) (chdir folder))

(define (take-over-events! on-event on-expansion-failure)
  (module-set! the-root-module '%sxmut-sender on-event)
  (module-set! the-root-module '%sxmut-expansion-failure on-expansion-failure))

(define (call-handling-errors thunk handler)
  (with-exception-handler handler thunk #:unwind? #t))

;; Whether a primitive raised it, and not the program on purpose.
(define (accident? error)
  (and (memq (exception-kind error)
             '(wrong-type-arg out-of-range unbound-variable wrong-number-of-args numerical-overflow
               match-error keyword-argument-error system-error stack-overflow quit))
       #t))

;; A backtrace would take longer to print than most tests take to run.
(define (run-test-file option file preloads)
  (set-program-arguments (list file))
  (set-current-module (resolve-module '(guile-user)))
  (catch #t
    (lambda ()
      (for-each (lambda (path) (load-in-vicinity (getcwd) path)) preloads)
      (load-in-vicinity (getcwd) file next-expansion))
    (lambda (key . details)
      (when (eq? key 'quit) (apply throw key details))
      (print-exception (current-error-port) #f key details)
      (exit 1)))
  (exit 0))

(define (start-worker)
  (eval '(begin (define-syntax sxmut-switch expand-switch) (export sxmut-switch)) (current-module))
  (module-add! the-root-module 'sxmut-switch (module-variable (current-module) 'sxmut-switch))
  (serve-trials (caddr (command-line))))

