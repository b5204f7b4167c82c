#lang racket
;; How many kept mutants of Guile's own library expand, and use no name that is unbound. SEED=N draws
;; another sample. Each mutant's fate goes to prune-guile.log, beside sxmut.

(require racket/runtime-path "support/measure.rkt" "support/mutants.rkt")

(define-runtime-path judge "../judges/expands.scm")
(define root (output-of "guile" "-c" "(display (%library-dir))"))

;; Each mutant is a whole module to expand, so these set the time that the benchmark takes.
(define largest-bytes 32768)
(define size 1000)

(define files
  (for/list ([path (in-directory root)]
             #:when (regexp-match? #rx"[.]scm$" path)
             #:when (<= (file-size path) largest-bytes))
    path))

(define ((answers? pattern) mutant) (regexp-match? pattern (hash-ref mutant 'answer)))

(module+ main
  (define drawn (judged (list "guile" "--no-auto-compile" judge) (sample size (cons "--prune" files))))
  (define mutants (filter-not (answers? #rx"^the original") drawn))
  (write-log "prune-guile.log" drawn)
  (printf "~a, seed ~a, ~a files of at most ~a bytes\n"
          (first (string-split (output-of "guile" "--version") "\n")) seed (length files) largest-bytes)
  (print-heading "Kept mutants of Guile's library" "Expand, with no new unbound name" "A new unbound name")
  (print-row (length mutants) (share (count compiles? mutants) (length mutants))
             (count (answers? #rx"^unbound") mutants)))
