#lang racket
;; Running a Scheme project's tests as its user would.

(require db "copies.rkt")

(provide (contract-out
          [scheme-script (-> path? connection? (or/c string? #f))]
          [script-judge (-> copy? string? (-> copy? real? boolean?))]))

;; Gives a shell script that runs all the tests, or #f for a Racket project. A project's own command
;; is in its file `test-command`. Without that, each test file runs as the run said that it would.
(define (scheme-script project store)
  (define own (build-path project "test-command"))
  (define commands (query-list store "SELECT command FROM test_commands"))
  (cond [(file-exists? own) (file->string own)]
        [(null? commands) #f]
        [else (string-append* (append (for/list ([command commands]) (~a "(" command ") || failed=1\n"))
                                      '("exit $failed")))]))

;; copy real string -> (values boolean natural)
(define (run-script copy seconds script)
  (define log (open-output-bytes))
  (define passed?
    (parameterize ([current-output-port log] [current-error-port log])
      (passes-in? copy seconds "sh" "-c" script)))
  (values passed? (length (regexp-match* #rx#"(?i:fail)|unexpected" (get-output-bytes log)))))

;; Runs the script on the original, and gives a test of whether it passes on a copy of that. Many
;; harnesses only print their failures.
(define (script-judge original script)
  (define-values (passed? usual) (run-script original 3600 script))
  (unless passed? (raise-user-error (~a "this fails without any mutant:\n" script)))
  (λ (copy seconds)
    (define-values (passed? failures) (run-script copy seconds script))
    (and passed? (<= failures usual))))
