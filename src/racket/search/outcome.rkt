#lang racket/base
;; Runs an expression that no one chose, and tells what came of it. An outcome is one of
;;
;;   (value . EXPRESSION)   it gave the value that this expression makes
;;   (raise . MESSAGE)      the project raised an error on purpose; this is its first line
;;   (opaque . WRAPPER)     it gave a value that no expression makes; WRAPPER may show more, or is #f
;;   (fault . #f)           it raised anything else
;;   (hang . #f)
;;   (unfit . #f)           it is no expression, or it reached outside the process

(require "../worker/project.rkt" "expressions.rkt" "scope.rkt")
(provide make-runner discard-output!)

;; -> void
(define (discard-output!)
  (define nowhere (make-output-port 'nowhere always-evt (λ (_ start end . __) (- end start)) void))
  (current-output-port nowhere)
  (current-error-port nowhere)
  (current-input-port (open-input-bytes #"")))

;; any (listof symbol) scope -> outcome
;; An error counts as meant unless it comes from a primitive or a library.
(define (outcome-of-raise raised names scope)
  (define line (and (exn:fail? raised) (car (regexp-match #rx"^[^\n]*" (exn-message raised)))))
  (define who (and line (string->symbol (car (regexp-match #rx"^[^:]*" line)))))
  (if (and line (< 0 (string-length line) 100) (not (exn:fail:contract:arity? raised))
           (not (regexp-match? #rx"#<|/[^ ]*/|^invalid memory|violation:$" line))
           (or (memq who names)
               (not (or (exn:fail:contract? raised) (exn:fail:out-of-memory? raised)
                        (exn:fail:filesystem? raised) (scope-find scope who)
                        (regexp-match? #rx"^(match|send|instantiate|dynamic-send)" line)))))
      (cons 'raise (string->immutable-string line))
      '(fault . #f)))

;; list scope -> outcome
(define (outcome-of-values results scope)
  (define value (and (pair? results) (car results)))
  (cond [(and (string? value) (regexp-match? #rx"#<" value)) '(opaque . #f)] ; It prints an address or a name.
        [(not (= (length results) 1)) '(opaque . values)]
        [(value->expression value (λ (name) (scope-find scope name)))
         => (λ (found) (cons 'value (car found)))]
        [(procedure? value) '(opaque . procedure)]
        [(and (sequence? value) (not (or (string? value) (pair? value) (vector? value) (hash? value))))
         '(opaque . sequence)]
        [(and (or (struct? value) (pair? value)) (not (regexp-match? #rx"#<|^#|/" (format "~e" value))))
         '(opaque . printable)]
        [else '(opaque . #f)]))

;; custodian -> ((-> any) natural -> (or/c natural #f))
;; The function gives the turns that a thunk took, or #f if it needs more. A turn of Racket's
;; scheduler is a fixed number of steps, so the answer does not depend on the machine or its load.
;; One thread serves until it overruns, as making one costs more than most calls do.
(define (make-turn-counter custodian)
  (define-values (job worker ready) (values #f #f #f))
  (define (serve)
    (semaphore-wait ready)
    (job)
    (set! job #f)
    (serve))
  (λ (thunk most)
    (when (or (not worker) (thread-dead? worker))
      (set! ready (make-semaphore))
      (set! worker (parameterize ([current-custodian custodian]) (thread serve))))
    (set! job thunk)
    (semaphore-post ready)
    (let wait ([turns 1])
      (sleep 0)
      (cond [(not job) turns]
            [(< turns most) (wait (add1 turns))]
            [else (kill-thread worker) #f]))))

;; scope (listof symbol) -> (expression natural -> (values outcome natural))
;; The function takes the turns that the expression may use, and also gives those that it did.
(define (make-runner scope names)
  (define unfit? #f)
  (define (refuse . _)
    (set! unfit? #t)
    (error 'sxmut "a search has no effect outside its process"))
  (define (guard-file _who path modes)
    (when (and path (or (ormap (λ (mode) (memq mode modes)) '(write delete execute))
                        (not (or (in-project? (simplify-path (path->complete-path path) #f))
                                 (regexp-match? #rx#"[.](rkt|zo|ss)$" (path->bytes path))))))
      (refuse)))
  (define guard (make-security-guard (current-security-guard) guard-file refuse refuse))
  (define custodian (make-custodian))
  (custodian-limit-memory custodian (* 64 1024 1024) (make-custodian custodian))
  (define run-for-turns (make-turn-counter custodian))
  (λ (expression most-turns)
    (define thunk (prepare scope expression))
    (define finish (λ () '(unfit . #f)))
    (define (run)
      (parameterize ([current-security-guard guard] [exit-handler refuse])
        (set! finish (with-handlers ([(λ (_) #t) (λ (raised) (λ () (outcome-of-raise raised names scope)))])
                       (call-with-values thunk (λ results (λ () (outcome-of-values results scope))))))))
    (set! unfit? #f)
    (define turns (if thunk (run-for-turns run most-turns) 1))
    (values (cond [unfit? '(unfit . #f)]
                  [turns (with-handlers ([exn:fail? (λ (_) '(opaque . #f))]) (finish))]
                  [else '(hang . #f)])
            (or turns most-turns))))
