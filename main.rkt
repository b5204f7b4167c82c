#lang racket/base
;; What (require sxmut) gives. package/sxmut.scrbl is the reference.

(require "package/compatible.rkt" "package/mutants.rkt")
(provide (all-from-out "package/compatible.rkt" "package/mutants.rkt"))
