#lang racket/base
;; Compiles the worker into its cache. The compilation manager is not used, because it would also
;; rebuild any library of the user's that it found out of date.

(require racket/file racket/path syntax/modcode)
(provide install)

;; path -> void
(define (compile-to-bytecode file)
  (define code (get-module-code file #:choose (λ _ 'src)))
  (define name (path-add-extension (file-name-from-path file) #".zo"))
  (write-to-file code (build-path (path-only file) "compiled" name)))

;; (listof path-string) path -> void
;; Several runs may do this at once: the first to finish wins.
(define (install sources folder)
  (define draft (make-temporary-directory ".draft~a" #:base-dir (path-only folder)))
  (make-directory (build-path draft "compiled"))
  (parameterize ([current-namespace (make-base-empty-namespace)])
    (for ([source (in-list sources)])
      (define file (build-path draft (file-name-from-path source)))
      (copy-file source file)
      ;; The adapter for a test framework that is not installed is never loaded.
      (with-handlers ([exn:missing-module? void])
        (compile-to-bytecode file))))
  (with-handlers ([exn:fail:filesystem? (λ (_) (delete-directory/files draft))])
    (rename-file-or-directory draft folder)))
