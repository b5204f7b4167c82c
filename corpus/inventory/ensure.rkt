#lang racket/base
;; A macro: a change here takes effect only when the modules that use it are compiled again.

(provide ensure)

;; Raises an error that quotes the condition, unless the condition holds.
(define-syntax-rule (ensure condition)
  (when (not condition)
    (error 'ensure "~s does not hold" 'condition)))
