#lang racket/base
;; Compiles a changed file, and then the modules that it has made stale, as the tests need them.

(require "project.rkt" "raco.rkt" "setting.rkt" "system.rkt")
(provide change-file! refresh! stale-among message-for compile-error-of)

(define stale '())  ; each comes after those that it requires
(define broken '()) ; (cons path string) for each module that no longer compiles, in order

;; path -> boolean
;; Replaces a module under its dependents and its own tests. False if they no longer fit it.
(define (swap-in! file)
  (define before (variables-of file))
  (declare-module file (without-test-submodule (read-module file)) #t)
  (forget-code! file) ; Another namespace may want its tests.
  (null? (remq* (variables-of file) before)))

;; (-> any) -> (or/c string #f)
;; Typed Racket shows each of its errors, and then raises a summary.
(define (error-from compile)
  (define shown #f)
  (with-handlers ([(λ (_) #t)
                   (λ (raised)
                     (or shown (if (exn? raised) (exn-message raised) (format "~s" raised))))])
    (parameterize ([error-display-handler (λ (message _) (set! shown (or shown message)))])
      (compile))
    #f))

;; path -> (or/c string #f)
;; The error of a broken module that this file needs.
(define (message-for file)
  (and (pair? broken)
       (for/or ([needed (in-list (files-needed-by (list file)))])
         (cond [(assoc needed broken) => cdr] [else #f]))))

;; (listof path) -> (listof path)
(define (stale-among files) (filter (λ (file) (member file files)) stale))

;; (listof path) -> (or/c (cons path string) #f)
;; Compiles those of the files that are stale. Gives the first module that has failed, and why. Only a
;; matrix needs the rest after that.
(define (refresh! files)
  (for ([file (in-list (stale-among files))]
        #:when (or (null? broken) (and matrix? (not (message-for file)))))
    (set! stale (remove file stale))
    (define message (error-from (λ () (declare-module file (read-module file)))))
    (when message
      (set! broken (append broken (list (cons file message))))))
  (and (pair? broken) (car broken)))

;; path path string -> (or/c string #f)
;; The culprit has failed with this message. Gives why the changed module does not compile, even
;; without its tests. A file that others include is no module, so their message counts for it.
(define (compile-error-of changed culprit message)
  (define form (with-handlers ([exn:fail? (λ (_) #f)]) (read-module changed)))
  (define bare (and form (without-test-submodule form)))
  (cond [(not form) message]
        [(not (equal? (real-path culprit) (real-path changed))) #f]
        [(equal? (syntax->datum bare) (syntax->datum form)) message]
        [else (error-from (λ () (declare-module changed bare)))]))

;; path boolean [(or/c (listof path) #f)] -> (listof path)
;; Gives the names under which the file is known. A `local?` change lies inside one expression, so
;; that other modules compile as they did. One inside a macro changes only the modules that are its
;; `macro-users`, and those that need them.
(define (change-file! changed local? [macro-users #f])
  (define real (real-path changed))
  (define (changed? file) (equal? (real-path file) real))
  (define names (filter changed? (files-needed-by (declared-files))))
  (define ((includes? files) needed) (ormap (λ (file) (member file needed)) files))
  (define (needing files)
    (filter (λ (file) ((includes? files) (files-needed-by (list file)))) (declared-files)))
  (define for-reader? (ormap changed? (files-used-by-readers)))
  (define swapped? #f)
  (when for-reader? (read-apart!))
  (define message
    (and (not for-reader?)
         (if macro-users
             (not (ormap changed? macro-users))
             (and local? (not (ormap (includes? names) (map compile-time-needs (needing names))))))
         (error-from (λ () (set! swapped? (andmap swap-in! names))))))
  (set! broken (if message (list (cons changed message)) '()))
  (set! stale (cond [message '()]
                    [swapped? (remove* names (reverse (needing (or macro-users '()))))]
                    [else (reverse (needing names))]))
  (for-each forget-code! stale)
  (cons changed names))
