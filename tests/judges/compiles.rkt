#lang racket/base
;; Whether a text compiles as the module at a path. For each "PATH\0TEXT\0" on standard input, prints
;; "ok" or the first line of the error. Libraries stay loaded from one text to the next.
(require racket/path racket/port syntax/modread)

;; Typed Racket's optimizer takes time, and refuses nothing.
(void (putenv "PLT_TR_NO_OPTIMIZE" "1"))

(define namespace (make-base-namespace))

;; A mutated macro may loop for ever, or do anything else.
(define patience-seconds 60)
(define memory-bytes (* 2 1024 1024 1024))
(define read-only
  (make-security-guard (current-security-guard)
                       (λ (who path modes)
                         (when (ormap (λ (mode) (memq mode modes)) '(write delete execute))
                           (error who "refused while compiling")))
                       (λ (who . _) (error who "refused while compiling"))))

;; path? bytes? -> any
(define (compile-module path text)
  (define in (open-input-bytes text path))
  (port-count-lines! in)
  (parameterize ([current-namespace namespace]
                 [current-security-guard read-only]
                 [current-load-relative-directory (path-only path)]
                 [current-output-port (open-output-nowhere)]
                 [current-error-port (open-output-nowhere)]
                 [current-input-port (open-input-bytes #"")]
                 [exit-handler (λ (status) (error "exit while compiling"))]
                 ;; Machine code takes time, and making it cannot fail.
                 [current-compile-target-machine #f])
    (define module (with-module-reading-parameterization (λ () (read-syntax path in))))
    (compile (check-module-form module 'ignored path))))

;; path? bytes? -> string?
(define (judge path text)
  (define answer "compiling does not end")
  (define (attempt)
    (set! answer (with-handlers ([void (λ (e) (if (exn? e) (exn-message e) "raised"))])
                   (compile-module (path->complete-path path) text)
                   "ok")))
  (define deadline (+ (current-process-milliseconds) (* 1000 patience-seconds)))
  (define most-memory (+ (current-memory-use) memory-bytes))
  (define worker (thread attempt))
  (let wait ()
    (unless (or (sync/timeout 0.5 worker)
                (> (current-process-milliseconds) deadline)
                (> (current-memory-use) most-memory))
      (wait)))
  (kill-thread worker)
  (car (regexp-match #rx"[^\n]*" answer)))

(module+ main
  (let next ()
    (define fields (regexp-match #rx#"^([^\0]*)\0([^\0]*)\0" (current-input-port)))
    (when fields
      (displayln (judge (bytes->path (cadr fields)) (caddr fields)))
      (flush-output)
      (next))))
