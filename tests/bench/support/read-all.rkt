#lang racket/base
;; The baseline: Racket's read-syntax on each file of a NUL-separated list, past its #lang line.

(module+ main
  (define listing (open-input-file (vector-ref (current-command-line-arguments) 0)))
  (for ([name (regexp-match* #rx#"[^\0]+" listing)])
    (with-handlers ([exn:fail:read? void])
      (call-with-input-file* (bytes->path name)
        (λ (in)
          (port-count-lines! in)
          (regexp-try-match #px#"^(?:\\s|;[^\n]*\n)*#lang[^\n]*" in)
          (for ([_ (in-port (λ (in) (read-syntax name in)) in)]) (void)))))))
