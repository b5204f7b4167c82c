#lang racket/base
;; Copies of this process that answer calls with plain data.

(require (except-in ffi/unsafe define-c) racket/fasl "../worker/system.rkt")
(provide start-helper call-apart forbid-calls!)

(define-c c-socket-pair "socketpair" (_fun _int _int _int _bytes -> _int))
(define-c c-shut-down "shutdown" (_fun _int _int -> _int))
(define-c c-prctl "prctl" (_fun #:varargs-after 1 _int _long _pointer _long _long -> _int))

;; integer natural -> (or/c bytes #f)
(define (receive descriptor size)
  (define buffer (make-bytes size))
  (define count (c-read descriptor buffer size))
  (cond [(= count size) buffer]
        [(zero? count) #f]
        [else (define rest (receive descriptor (- size (max count 0))))
              (and rest (bytes-append (subbytes buffer 0 (max count 0)) rest))]))

;; integer any -> void
(define (send-datum descriptor datum)
  (define text (s-exp->fasl datum))
  (send descriptor (bytes-append (integer->integer-bytes (bytes-length text) 4 #t) text)))

;; integer -> any
;; Gives #f once the other side has gone.
(define (receive-datum descriptor)
  (define size (receive descriptor 4))
  (define text (and size (receive descriptor (int-at size 0))))
  (and text (fasl->s-exp text)))

;; (-> procedure) -> (values procedure (-> void))
;; The copy calls `start`, and then serves the function that this gives. The first result calls that
;; function there, and gives #f if the copy has ended. The second ends it.
(define (start-helper start)
  (define-values (UNIX STREAM BOTH-WAYS) (values 1 1 2))
  (define ends (make-bytes 8))
  (c-socket-pair UNIX STREAM 0 ends)
  (define-values (near far) (values (int-at ends 0) (int-at ends 1)))
  (define (serve)
    (c-close near)
    (define function (start))
    (send-datum far #t)
    (for ([operands (in-producer receive-datum #f far)])
      (send-datum far (box (apply function operands))))
    0)
  (define child (start-child serve))
  (c-close far)
  (define alive? (receive-datum near))
  (values (λ operands
            (when alive? (send-datum near operands))
            (set! alive? (and alive? (receive-datum near)))
            (and alive? (unbox alive?)))
          (λ () (c-shut-down near BOTH-WAYS) (c-close near) (void (exit-code-of child)))))

;; (-> any) -> any
;; Calls the thunk in a copy, and gives #f if that ends first.
(define (call-apart thunk)
  (define-values (ask stop) (start-helper (λ () thunk)))
  (begin0 (ask) (stop)))

;; bytes -> void
;; Adds a seccomp filter, whose instructions have eight bytes each, to this process and its copies.
(define (forbid-calls! filter)
  (define-values (SET-SECCOMP FILTER-MODE) (values 22 2))
  (define code (malloc (bytes-length filter) 'raw filter))
  (define program (malloc 2 _intptr 'raw))
  (ptr-set! program _ushort (quotient (bytes-length filter) 8))
  (ptr-set! program _pointer 1 code)
  (unless (zero? (c-prctl SET-SECCOMP FILTER-MODE program 0 0))
    (error 'sxmut "cannot filter system calls")))
