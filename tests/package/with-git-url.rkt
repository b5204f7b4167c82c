#lang racket/base
;; racket with-git-url.rkt PROGRAM ARGUMENT ...: runs it with one more argument, a URL on loopback
;; that serves ./sxmut.git.

(require racket/system racket/tcp)

(define listener (tcp-listen 0 4 #f "127.0.0.1"))
(define-values (host port _host _port) (tcp-addresses listener #t))

(define (serve)
  (define-values (in out) (tcp-accept listener))
  (file-stream-buffer-mode out 'none)
  (parameterize ([current-input-port in] [current-output-port out])
    (thread (λ () (system "git daemon --inetd --export-all --base-path=.") (close-output-port out))))
  (serve))

(module+ main
  (void (thread serve))
  (define words (vector->list (current-command-line-arguments)))
  (exit (apply system*/exit-code (find-executable-path (car words))
               (append (cdr words) (list (format "git://~a:~a/sxmut.git" host port))))))
