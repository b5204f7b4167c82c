#lang racket/base
;; Whether a text compiles as the module at a path. Libraries stay loaded from one text to the next.
;; As a program: for each "PATH\0TEXT\0" on standard input, prints "ok" or the first line of the error.
(require racket/contract racket/path racket/port racket/string syntax/modread)

(provide (contract-out [compile-error (-> path-string? bytes? (or/c #f string?))]))

(define namespace (make-base-namespace))

;; A mutated macro may loop for ever.
(define patience-seconds 120)
(define memory-bytes (* 2 1024 1024 1024))

;; path? bytes? -> any
(define (compile-module path text)
  (define in (open-input-bytes text path))
  (port-count-lines! in)
  (parameterize ([current-namespace namespace]
                 [current-load-relative-directory (path-only path)]
                 [current-output-port (open-output-nowhere)]
                 [current-error-port (open-output-nowhere)]
                 [current-input-port (open-input-bytes #"")]
                 [exit-handler (λ (status) (error "exit while compiling"))]
                 ;; Machine code takes time, and making it cannot fail.
                 [current-compile-target-machine #f])
    (define module (with-module-reading-parameterization (λ () (read-syntax path in))))
    (compile (check-module-form module 'ignored path))))

(define (compile-error path text)
  (define answer "compiling does not end")
  (define (attempt)
    (set! answer (with-handlers ([void (λ (e) (if (exn? e) (exn-message e) "raised"))])
                   (compile-module (path->complete-path path) text)
                   #f)))
  (define worker (thread attempt))
  (define deadline (+ (current-process-milliseconds) (* 1000 patience-seconds)))
  (let wait ()
    (unless (or (sync/timeout 0.5 worker)
                (> (current-process-milliseconds) deadline)
                (> (current-memory-use) memory-bytes))
      (wait)))
  (kill-thread worker)
  answer)

(module+ main
  (let next ([fields (regexp-split #rx#"\0" (current-input-port))])
    (when (pair? (cdr fields))
      (define error (compile-error (bytes->path (car fields)) (cadr fields)))
      (displayln (if error (car (string-split error "\n")) "ok"))
      (next (cddr fields)))))
