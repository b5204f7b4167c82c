#lang racket
;; Running one long command, and saying how the benchmark is getting on.

(require "memory.rkt")

(provide (contract-out
          [struct outcome ([passed? boolean?] [seconds real?] [megabytes (or/c real? #f)]
                           [notes string?])]
          [run-command (->* ((listof path-string?)) (#:memory? boolean? #:echo? boolean?) outcome?)]
          [progress (->* (string?) #:rest list? void?)]))

;; The notes are its standard error.
(struct outcome (passed? seconds megabytes notes))

(define (progress template . arguments)
  (eprintf "bench: ~a\n" (apply format template arguments)))

;; Bash does the timing, as Racket is slow to start a process and to notice its end.
(define timing "TIMEFORMAT=%3R; time \"$@\" 2>&1 >/dev/null </dev/null")

(define (run-command command #:memory? [memory? #f] #:echo? [echo? #f])
  (define-values (process said input timed)
    (apply subprocess #f #f #f (find-executable-path "bash") "-c" timing "bash" command))
  (define notes (open-output-string))
  (define listener
    (thread (λ () (apply copy-port said notes (if echo? (list (current-error-port)) '())))))
  (define megabytes (and memory? (peak-megabytes process)))
  (subprocess-wait process)
  (thread-wait listener)
  (define seconds (string->number (string-replace (last (port->lines timed)) "," ".")))
  (close-output-port input)
  (for-each close-input-port (list said timed))
  (outcome (zero? (subprocess-status process)) seconds megabytes (get-output-string notes)))
