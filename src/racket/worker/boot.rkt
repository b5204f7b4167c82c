#lang racket/base
;; Starts the worker from its compiled form, which is made once for each sxmut and each Racket.
;; This file alone is compiled at every start, so it stays small.
;;
;;   boot.rkt SETTING-FILE CACHE
;;   boot.rkt compile CACHE SOURCE...     each source after those that it requires

(define-values (cache sources)
  (let ([arguments (map (λ (word) (bytes->path (string->bytes/latin-1 word)))
                        (vector->list (current-command-line-arguments)))])
    (values (cadr arguments) (cddr arguments))))

(define rackunit (collection-file-path "main.rkt" "rackunit" #:fail (λ (_) #f)))
(define installation
  (list (path->bytes (collection-file-path "base.rkt" "racket"))
        (and rackunit (file-or-directory-modify-seconds rackunit #f void))))
(define folder
  (build-path cache (format "~a-~a" (version) (equal-hash-code (format "~s" installation)))))

(cond [(pair? sources)
       ((dynamic-require (build-path (car sources) 'up "install.rkt") 'install) sources folder)]
      [(directory-exists? folder) ((dynamic-require (build-path folder "server.rkt") 'serve))]
      [else (displayln "uncompiled"
                       ((dynamic-require 'ffi/unsafe/port 'unsafe-file-descriptor->port)
                        3 'channel '(write)))])
