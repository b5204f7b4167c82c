#lang racket/base
;; `raco sxmut` becomes the command, which so gets the terminal, the signals and the exit status.

(require ffi/unsafe racket/runtime-path)

(define-runtime-path command "../build/sxmut")

(define-syntax-rule (libc name type) (get-ffi-obj 'name #f type))

;; -> (listof bytes); Racket's own copies lose what the locale cannot decode.
(define (arguments)
  (define all (call-with-input-file "/proc/self/cmdline" (λ (in) (regexp-match* #rx#"[^\0]*\0" in))))
  (list-tail all (- (length all) (vector-length (current-command-line-arguments)))))

;; Racket ignores SIGPIPE and blocks SIGCHLD, and a new program would inherit both.
(define (reset-signals)
  (define-values (SIGPIPE SIG_SETMASK) (values 13 2))
  ((libc signal (_fun _int _pointer -> _void)) SIGPIPE #f)
  ((libc sigprocmask (_fun _int _bytes _pointer -> _void)) SIG_SETMASK (make-bytes 128) #f))

(module+ main
  (define words (map (libc strdup (_fun _bytes -> _pointer)) (cons #"sxmut\0" (arguments))))
  (reset-signals)
  ((libc execv (_fun _path (_list i _pointer) -> _void)) command (append words '(#f)))
  (raise-user-error 'sxmut "cannot run ~a; `raco setup sxmut` builds it" command))
