#lang racket/base
;; Plain data between a process and its copies.

(require racket/fasl "system.rkt")
(provide send-datum receive-datum exchange-with-child answer-from-child)

(define LENGTH-SIZE 4)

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
  (send descriptor (bytes-append (integer->integer-bytes (bytes-length text) LENGTH-SIZE #t) text)))

;; integer -> any
;; Gives #f once the other side has gone.
(define (receive-datum descriptor)
  (define size (receive descriptor LENGTH-SIZE))
  (define text (and size (receive descriptor (int-at size 0))))
  (and text (fasl->s-exp text)))

;; ((any -> void) -> byte) -> (values any (or/c byte #f))
;; Calls the function in a copy of this process, which may give one answer to the argument. Gives that
;; or #f, and the exit code.
(define (exchange-with-child work)
  (define-values (in out) (open-pipe))
  (define child (start-child (λ () (work (λ (answer) (send-datum out answer))))))
  (c-close out)
  (define answer (receive-datum in))
  (c-close in)
  (values answer (exit-code-of child)))

;; ((any -> none) -> any) -> any
;; Likewise, but the copy ends with its answer.
(define (answer-from-child work)
  (define-values (answer _)
    (exchange-with-child (λ (give) (work (λ (answer) (give answer) (end-process 0))) 0)))
  answer)
