;; Expanding a test file takes Guile longer than running it. So a checkpoint expands the forms that are
;; still to come, once for all its forks. It stops at a form whose expansion does more than define
;; macros, or uses a switch, and after one that may load code.

(define test-port #f)

;; Each is (FORM MODULE EXPANSION), or (FORM) if it has only been read.
(define coming '())

;; The form that is being evaluated, and its module; or #f while one is expanded.
(define running #f)

;; any -> any
(define (expand-here form) ((module-transformer (current-module)) form))

;; port -> any
;; Guile's `load` evaluates what this gives.
(define (next-expansion port)
  (define (take-next)
    (if (null? coming) (list (read port)) (let ((next (car coming))) (set! coming (cdr coming)) next)))
  (set! test-port (or test-port port))
  (if (eq? port test-port)
      (let ((next (take-next)))
        (set! running #f)
        (let ((expansion (cond ((eof-object? (car next)) (car next))
                               ((and (pair? (cdr next)) (eq? (cadr next) (current-module)))
                                ((caddr next)))
                               (else (expand-here (car next))))))
          (set! running (list (car next) (current-module)))
          expansion))
      (read port)))

;; any -> boolean
(define (may-load? form)
  (if (pair? form)
      (or (may-load? (car form)) (may-load? (cdr form)))
      (and (memq form '(load primitive-load primitive-load-path load-from-path eval primitive-eval
                        read-set! read-enable read-disable read-hash-extend current-reader))
           #t)))

;; any symbol -> boolean
(define (kind-of-code? code kind)
  (and (struct? code) (eq? (struct-ref (struct-vtable code) vtable-offset-user) kind)))

;; any -> (or symbol #f)
;; Gives the name of the macro that this expanded code defines. The fields are those of Tree-IL.
(define (macro-defined-by code)
  (and (kind-of-code? code 'toplevel-define)
       (kind-of-code? (struct-ref code 3) 'primcall)
       (eq? (struct-ref (struct-ref code 3) 1) 'make-syntax-transformer)
       (struct-ref code 2)))

;; symbol -> (-> any)
;; Gives a procedure that puts back what the name now means in the current module.
(define (restorer-of name)
  (let* ((module (current-module)) (variable (module-local-variable module name)))
    (cond ((not variable) (lambda () (module-remove! module name)))
          ((variable-bound? variable)
           (let ((value (variable-ref variable))) (lambda () (variable-set! variable value))))
          (else (lambda () (variable-unset! variable))))))

;; any ((-> any) -> any) -> (-> any)
;; Gives a procedure that defines the form's macros again, and gives its expansion.
(define (expand-for-later form on-change)
  (define evaluate primitive-eval)
  (define definitions '())
  (define (define-macro! code)
    (unless (kind-of-code? code 'lambda) ; That is a local macro.
      (on-change (restorer-of (or (macro-defined-by code) (throw 'has-effect))))
      (set! definitions (cons code definitions)))
    (evaluate code))
  (let ((expansion (dynamic-wind (lambda () (module-set! the-root-module 'primitive-eval define-macro!))
                                 (lambda () (expand-here form))
                                 (lambda () (module-set! the-root-module 'primitive-eval evaluate)))))
    (lambda () (for-each evaluate (reverse definitions)) expansion)))

;; -> any
(define (expand-ahead)
  (define restorers '())
  (define (on-change restore) (set! restorers (cons restore restorers)))
  (define (expand-rest)
    (let ((entry (list (read test-port))))
      (set! coming (append coming (list entry)))
      (unless (or (eof-object? (car entry)) (may-load? (car entry)))
        (set-cdr! entry (list (current-module) (expand-for-later (car entry) on-change)))
        (expand-rest))))
  (when (and running (null? coming) (not (may-load? (car running))))
    (save-module-excursion
     (lambda ()
       (set-current-module (cadr running))
       (catch #t expand-rest (lambda _ #f))))
    (for-each (lambda (restore) (restore)) restorers)))

