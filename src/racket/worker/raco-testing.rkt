#lang racket/base
;; The adapter for raco/testing, the log of `raco test` since Racket 8.14.

(require "observer.rkt")
(provide adapter)

;; -> void
;; The library is looked up only now, as the worker is compiled for Rackets without it too.
(define (report-failures)
  (when (positive? (car ((dynamic-require 'raco/testing 'test-report))))
    (report-failure)))

(define adapter (framework void void void report-failures))
