#lang racket/base
;; Starts the worker from its compiled form, which is made once for each sxmut and each Racket.
;; This file alone is compiled at every start, so it stays small.
;; Arguments: the setting's file, the cache's folder, and the sources, each after those it requires.

(define-values (cache sources)
  (let ([arguments (map (λ (word) (bytes->path (string->bytes/latin-1 word)))
                        (vector->list (current-command-line-arguments)))])
    (values (cadr arguments) (cddr arguments))))

(define rackunit (collection-file-path "main.rkt" "rackunit" #:fail (λ (_) #f)))
(define installation
  (and rackunit (list (path->bytes rackunit) (file-or-directory-modify-seconds rackunit #f void))))
(define folder
  (build-path cache (format "~a-~a" (version) (equal-hash-code (format "~s" installation)))))

(unless (directory-exists? folder)
  ((dynamic-require (build-path (car sources) 'up "install.rkt") 'install) sources folder))
((dynamic-require (build-path folder "server.rkt") 'serve))
