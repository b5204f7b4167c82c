#lang racket/base
;; Copies of this process that answer with plain data.

(require (except-in ffi/unsafe define-c) "../worker/messages.rkt" "../worker/system.rkt"
         "limits.rkt")
(provide start-helper collect-apart call-apart)

(define-c c-socket-pair "socketpair" (_fun _int _int _int _bytes -> _int))
(define-c c-shut-down "shutdown" (_fun _int _int -> _int))

(define-values (UNIX STREAM BOTH-WAYS) (values 1 1 2))

;; (integer -> any) -> (values integer (-> void))
;; The copy calls the function with its end of a line. Gives this end, and a function that hangs up
;; and waits for the copy to end. A copy that outlived this process would keep other lines open.
(define (start-copy use-line)
  (define ends (make-bytes 8))
  (c-socket-pair UNIX STREAM 0 ends)
  (define-values (near far) (values (int-at ends 0) (int-at ends 1)))
  (define child (start-child (λ () (end-with-parent!) (c-close near) (use-line far) 0)))
  (c-close far)
  (values near (λ () (c-shut-down near BOTH-WAYS) (c-close near) (void (exit-code-of child)))))

;; (-> procedure) -> (values procedure (-> void))
;; The copy calls `start`, and then serves the function that this gives. The first result calls that
;; function there, and gives #f if the copy has ended. The second ends it.
(define (start-helper start)
  (define (serve line)
    (define function (start))
    (send-datum line #t)
    (for ([operands (in-producer receive-datum #f line)])
      (send-datum line (box (apply function operands)))))
  (define-values (line stop) (start-copy serve))
  (define answer (receive-datum line))
  (define (ask . operands)
    (when answer (send-datum line operands))
    (set! answer (and answer (receive-datum line)))
    (and answer (unbox answer)))
  (values ask stop))

;; ((any -> void) -> any) -> list
;; Calls the function in a copy. Gives all that it has handed to its operand, even if the copy dies.
(define (collect-apart produce)
  (define-values (line stop)
    (start-copy (λ (line) (produce (λ (datum) (send-datum line (box datum)))))))
  (begin0 (for/list ([datum (in-producer receive-datum #f line)]) (unbox datum))
          (stop)))

;; (-> any) -> any
;; Calls the thunk in a copy, and gives #f if that ends first.
(define (call-apart thunk)
  (define results (collect-apart (λ (emit) (emit (thunk)))))
  (and (pair? results) (car results)))
