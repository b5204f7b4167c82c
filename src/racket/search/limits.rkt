#lang racket/base
;; What the kernel enforces on a search. It holds where Racket has no say: inside a primitive that
;; never returns, and in a foreign function.

(require (except-in ffi/unsafe define-c) "../worker/system.rkt")
(provide forbid-calls! end-with-parent! end-after! end-after-computing!)

(define-c c-prctl "prctl" (_fun #:varargs-after 1 _int _long _pointer _long _long -> _int))
(define-c c-alarm "alarm" (_fun _uint -> _uint))
(define-c c-set-timer "setitimer" (_fun _int (_list i _long) (_pointer = #f) -> _int))

;; bytes -> void
;; Adds a seccomp filter to this process and its copies.
(define (forbid-calls! filter)
  (define-values (SET-SECCOMP FILTER-MODE INSTRUCTION-SIZE) (values 22 2 8))
  (define program (malloc 2 _intptr 'raw))
  (ptr-set! program _ushort (quotient (bytes-length filter) INSTRUCTION-SIZE))
  (ptr-set! program _pointer 1 (malloc (bytes-length filter) 'raw filter))
  (unless (zero? (c-prctl SET-SECCOMP FILTER-MODE program 0 0))
    (error 'sxmut "cannot filter system calls")))

;; -> void
(define (end-with-parent!)
  (define-values (SET-DEATH-SIGNAL KILL) (values 1 9))
  (void (c-prctl SET-DEATH-SIGNAL KILL #f 0 0)))

;; real -> void
;; This process is to end in so many seconds. With 0 it may go on.
(define (end-after! seconds)
  (define LONGEST 1e9)
  (void (c-alarm (inexact->exact (ceiling (min seconds LONGEST))))))

;; natural -> void
;; The same for time on a processor, which does not depend on the machine's load.
(define (end-after-computing! seconds)
  (define PROCESSOR-TIME 2)
  (void (c-set-timer PROCESSOR-TIME (list 0 0 seconds 0))))
