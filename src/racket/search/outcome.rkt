#lang racket/base
;; Runs an expression that no one chose, and tells what came of it. An outcome is one of
;;
;;   (value . EXPRESSION)   it gave the value that this expression makes
;;   (raise . MESSAGE)      the project raised an error on purpose; this is its first line
;;   (opaque . KIND)        it gave a value that no expression makes; KIND is a symbol or #f
;;   (fault . #f)           it raised anything else
;;   (hang . #f)
;;   (unfit . #f)           it is no expression, or it reached outside the process

(require "../worker/project.rkt" "hazards.rkt" "interpret.rkt" "limits.rkt" "scope.rkt" "turns.rkt"
         "values.rkt")
(provide UNFIT make-runner discard-output!)

(define UNFIT '(unfit . #f))

;; -> void
(define (discard-output!)
  (define nowhere (make-output-port 'nowhere always-evt (λ (_ start end . __) (- end start)) void))
  (current-output-port nowhere)
  (current-error-port nowhere)
  (current-input-port (open-input-bytes #"")))

;; ---- Errors and values

;; string -> boolean
;; A message that shows a path or an opaque value would not be the same elsewhere.
(define (quotable? line)
  (define LONGEST 99)
  (and (<= 1 (string-length line) LONGEST)
       (not (regexp-match? #rx"#<|/[^ ]*/|^invalid memory|violation:$" line))))

;; exn string (listof symbol) scope -> any
;; An error counts as meant unless it comes from a primitive, a library or a structure's field.
(define (meant? error line names scope)
  (define who (string->symbol (car (regexp-match #rx"^[^:]*" line))))
  (define function (scope-find scope who))
  (cond [(or (exn:fail:contract:arity? error) (struct-accessor-procedure? function)
             (struct-mutator-procedure? function))
         #f]
        [(memq who names) #t]
        [else (not (or (exn:fail:contract? error) (exn:fail:out-of-memory? error)
                       (exn:fail:filesystem? error) function
                       (regexp-match? #rx"^(match|send|instantiate|dynamic-send)" line)))]))

;; any (listof symbol) scope -> outcome
(define (outcome-of-raise raised names scope)
  (define line (and (exn:fail? raised) (car (regexp-match #rx"^[^\n]*" (exn-message raised)))))
  (if (and line (quotable? line) (meant? raised line names scope))
      (cons 'raise (string->immutable-string line))
      '(fault . #f)))

;; any -> (or/c symbol #f)
;; Tells how more could be seen of a value that no expression makes.
(define (opaque-kind value)
  (cond [(procedure? value) 'procedure]
        [(and (sequence? value) (not (or (string? value) (pair? value) (vector? value)
                                         (hash? value))))
         'sequence]
        [(or (struct? value) (pair? value))
         (and (not (regexp-match? #rx"#<|^#|/" (format "~e" value))) 'printable)]
        [else #f]))

;; list scope -> outcome
;; A string that prints an opaque value may hold an address.
(define (outcome-of-values results scope)
  (define value (and (pair? results) (car results)))
  (cond [(and (string? value) (regexp-match? #rx"#<" value)) '(opaque . #f)]
        [(not (= (length results) 1)) '(opaque . values)]
        [(value->expression value (λ (name) (scope-find scope name)))
         => (λ (found) (cons 'value (car found)))]
        [else (cons 'opaque (opaque-kind value))]))

;; ---- Running

;; (-> none) -> security-guard
;; Code may read the project and load libraries, and nothing more.
(define (guard-refusing refuse)
  (define (check-file _who path modes)
    (when (and path (or (ormap (λ (mode) (memq mode modes)) '(write delete execute))
                        (not (or (in-project? (simplify-path (path->complete-path path) #f))
                                 (regexp-match? #rx#"[.](rkt|zo|ss)$" (path->bytes path))))))
      (refuse)))
  (make-security-guard (current-security-guard) check-file refuse refuse))

;; (-> any) (listof symbol) scope -> (-> outcome)
;; Calls the thunk. Describing what came of it is left for later, as that takes turns too.
(define (call-and-keep thunk names scope)
  (with-handlers ([(λ (_) #t) (λ (raised) (λ () (outcome-of-raise raised names scope)))])
    (call-with-values thunk (λ results (λ () (outcome-of-values results scope))))))

;; (-> any) -> ((-> any) -> any)
;; The function calls a thunk, and `on-effect` if that reaches outside the process. It hides the
;; environment, so that a result which depends on that does not pass in the test file.
(define (make-shield on-effect)
  (define (refuse . _) (on-effect) (error 'sxmut "a search has no effect outside its process"))
  (define guard (guard-refusing refuse))
  (λ (thunk)
    (parameterize ([current-security-guard guard] [exit-handler refuse]
                   [current-environment-variables (make-environment-variables)])
      (thunk))))

;; scope (listof symbol) bytes -> (expression natural -> (values outcome natural))
;; The function takes the turns that the expression may use, and also gives those that it did. From
;; now on the kernel's filter ends this process at an effect that Racket does not see.
(define (make-runner scope names effect-filter)
  (define-values (unfit? describe) (values #f #f))
  (define shield (make-shield (λ () (set! unfit? #t))))
  (define-values (guard count-turns) (values (make-guard names) (make-turn-counter)))
  (define (run thunk most-turns)
    (set! unfit? #f)
    (define (job) (set! describe (shield (λ () (call-and-keep thunk names scope)))))
    (or (count-turns job most-turns) 'hang))
  (forbid-calls! effect-filter)
  (λ (expression most-turns)
    (define thunk (prepare scope expression))
    (define turns (and thunk (guard expression (λ () (run thunk most-turns)))))
    (cond [(or (not turns) unfit?) (values UNFIT (if (number? turns) turns 1))]
          [(eq? turns 'hang) (values '(hang . #f) most-turns)]
          [else (values (with-handlers ([exn:fail? (λ (_) '(opaque . #f))]) (describe)) turns)])))
