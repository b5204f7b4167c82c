#lang racket/base
;; What the tests of this process use: files, and the project's code.

(require "placements.rkt" "project.rkt" "raco.rkt" "setting.rkt" "system.rkt")
(provide recording with-built-code paths-of files-opened files-used hidden? trace-text say-trace)

;; (ACCESS . PATH) -> how often
(define accesses (make-hash))

;; symbol path -> void
(define (count! access path) (hash-update! accesses (cons access path) add1 0))

;; symbol -> (listof path)
(define (paths-of access)
  (for/list ([entry (in-hash-keys accesses)] #:when (eq? (car entry) access)) (cdr entry)))

;; -> boolean
;; Whether they may have loaded the project in another process or place.
(define (hidden?) (or (pair? (paths-of 'executes)) (ever-threaded?)))

;; (symbol path -> any) -> (symbol path -> void)
;; A module's source may be read only to be compiled. So the supervisor is told that it is, and hears
;; at the end of those for which that was not so.
(define (recording watch)
  (define compiling? #f)
  (λ (access path)
    (define module? (and (eq? access 'reads) (source-at path) (not (hidden?))))
    (unless (eq? module? compiling?)
      (set! compiling? module?)
      (if module? (note-compiling) (note-testing)))
    (watch access path)
    (count! access path)))

;; path -> syntax
(define (read-unseen file)
  (begin0 (parameterize ([current-file-watcher (λ (_ __) (note-compiling))]) (read-module file))
          (note-testing)))

;; (any boolean -> compiled-expression) -> (any boolean -> compiled-expression)
;; A sandbox compiles each module from its source, only to learn what that requires. It gets the code
;; that is built already.
(define ((with-built-code compile) form immediately?)
  (define source (and (syntax? form) (syntax-source form)))
  (define file (and (path? source) (simplify-path source #f)))
  (define (body-of module) (cddr (syntax->datum module)))
  (define whole?
    (and file (source-at file) (member file (paths-of 'reads))
         (syntax-case form () [(head _ _ . _) (eq? (syntax-e #'head) 'module)] [_ #f])
         (equal? (body-of form) (body-of (read-unseen file)))))
  (when whole?
    (count! 'requires file)
    (count! 'compiles file))
  (cond [(and whole? (code-of file) (not immediately?)) (count! 'built file) (code-of file)]
        [else (compile form immediately?)]))

;; symbol -> (listof path)
;; The files that were read more often than they were used in this way.
(define (read-beyond use)
  (define (count access path) (hash-ref accesses (cons access path) 0))
  (filter (λ (path) (> (count 'reads path) (count use path))) (paths-of 'reads)))

;; -> (listof path)
;; What these hold on the disk matters, whatever switch is on.
(define (files-opened) (read-beyond 'built))

;; path -> (listof path)
(define (files-used test-file)
  (files-needed-by (cons test-file (append (paths-of 'requires) (paths-of 'reads)))))

;; path -> string
(define (trace-text test-file) (format "~s" (trace-of (files-used test-file))))

;; bytes path -> void
;; What another process loads counts as the supervisor sees it, unless this one may have said just
;; then that it compiles. A module that is declared already is not opened again, so without a trace
;; the supervisor must be told of those that were loaded late.
(define (say-trace name test-file)
  (for-each note-input (filter source-at (read-beyond 'compiles)))
  (cond [(not (and (hidden?) (ormap source-at (paths-of 'reads))))
         (say 'trace name (trace-text test-file))]
        [(pair? (remove* (files-needed-by (list test-file)) (paths-of 'requires)))
         (for-each note-input (files-used test-file))]))
