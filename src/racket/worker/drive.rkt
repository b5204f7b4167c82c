#lang racket/base
;; Runs one file's tests as `raco test` would, but exits with 0 only if they pass.
;;
;;   drive.rkt test FILE MUTATED-FILE ARGUMENT...
;;   drive.rkt compile FILE
;;
;; On descriptor 3 it says the events and the other lines of src/runner/events.h. The mode `compile`
;; runs nothing, and says `compile-error` unless the file compiles without its `test` submodule.

(require ffi/unsafe/port "events.rkt" "raco.rkt" "substitutes.rkt")

(define words (map decode-word (vector->list (current-command-line-arguments))))
(define file (bytes->path (cadr words)))
(define channel (unsafe-file-descriptor->port 3 'channel '(write)))
(define said (make-hash))
(define opened '())

;; bytes -> void
(define (send line)
  (write-bytes line channel)
  (flush-output channel))

;; bytes [bytes] -> void
(define (say word [detail #""])
  (define line (bytes-append word #"\t" detail #"\n"))
  (hash-ref! said line (λ () (send line))))

;; path -> bytes
(define (full-name path)
  (path->bytes (simplify-path (path->complete-path path) #f)))

;; symbol (or/c path #f) (listof symbol) -> void
(define (note-access who path modes)
  (cond [(ormap (λ (mode) (memq mode modes)) '(execute write delete)) (say #"writes")]
        [(and path (memq 'read modes) (not (regexp-match? #rx#"[.]zo$" (path->bytes path))))
         (set! opened (cons (bytes->path (full-name path)) opened))
         (say #"reads" (full-name path))]))

;; (-> any) -> any
(define (compiling thunk)
  (with-handlers ([exn:fail? (λ (failure)
                               (say #"load-error"
                                    (string->bytes/utf-8
                                     (car (regexp-match #rx"^[^\n]*" (exn-message failure)))))
                               (note-missing-library failure)
                               (raise failure))])
    (thunk)))

;; any -> any
(define (note-missing-library raised)
  (define path (and (exn:missing-module? raised) ((exn:missing-module-accessor raised) raised)))
  (define name (let find ([path path])
                 (if (and (pair? path) (memq (car path) '(submod lib))) (find (cadr path)) path)))
  (when (or (symbol? name) (and (string? name) (pair? path) (eq? (car path) 'lib)))
    (say #"missing" (string->bytes/utf-8 (format "~a" name)))))

;; A module may also be loaded late, by `dynamic-require`.
(define load-module (current-load/use-compiled))
(define (load-watching path name)
  (if (equal? (full-name path) (caddr words))
      (compiling (λ () (load-module path name)))
      (load-module path name)))

;; -> void
;; A module that was compiled from source has declared all its submodules.
(define (say-untested)
  (for ([path (in-list opened)]
        #:when (and (module-declared? path #f) (not (module-declared? `(submod ,path test) #f))))
    (say #"untested" (full-name path))))

;; -> void
(define (compile-file)
  (define (reject message) (say #"compile-error" (string->bytes/utf-8 message)))
  (note-compiling)
  (with-handlers ([exn:fail? (λ (failure) (reject (exn-message failure)))])
    (parameterize ([current-load-relative-directory (current-directory)]
                   [error-display-handler (λ (message _) (reject message))]
                   [port-count-lines-enabled #t]
                   [read-accept-reader #t]
                   [read-accept-lang #t])
      (define form (call-with-input-file* file (λ (in) (read-syntax file in))))
      (compile ((dynamic-require 'syntax/modread 'check-module-form)
                (without-test-submodule form) 'ignored file)))))

;; -> none
(define (run-tests)
  (define really-exit (exit-handler))
  (define plumber (make-plumber))
  (define (leave status)
    (plumber-flush-all plumber)
    (really-exit (if (logged-failure?) 1 status)))
  (listen! (line-writer send))
  (parameterize ([current-command-line-arguments
                  (list->vector (map bytes->string/utf-8 (cdddr words)))]
                 [current-load/use-compiled load-watching]
                 [current-security-guard
                  (make-security-guard (current-security-guard) note-access void void)]
                 [current-plumber plumber]
                 [exit-handler leave])
    (note-compiling)
    (define entries (compiling (λ () (entry-points file))))
    (say-untested)
    (note-testing)
    (say #"loaded")
    (seed-randomness!)
    (for ([entry (in-list entries)])
      (dynamic-require entry 0))
    ((executable-yield-handler) 0)
    (exit 0)))

(use-substitutes!)
(void (if (equal? (car words) #"test") (run-tests) (compile-file)))
