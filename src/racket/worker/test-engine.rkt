#lang racket/base
;; The adapter for `check-expect` and its kin.

(require test-engine/test-engine
         (only-in test-engine/test-markup display-test-results! test-object->markup)
         "observer.rkt" "project.rkt")
(provide adapter)

(define reported '())

;; -> void
(define (report-new-failures)
  (define failures (test-object-failed-checks (current-test-object)))
  (for ([failure (in-list (reverse (remq* reported failures)))])
    (define place (fail-reason-srcloc (failed-check-reason failure)))
    (set! reported (cons failure reported))
    (display-test-results! (test-object->markup (current-test-object) #f))
    (report-failure (place-name (srcloc-source place) (srcloc-line place)))))

;; syntax -> (listof natural)
(define (lines-of-checks form)
  (define items (or (syntax->list form) '()))
  (case (and (pair? items) (syntax-e (car items)))
    [(module #%module-begin) (apply append (map lines-of-checks items))]
    [(check-expect check-random check-within check-member-of check-range check-error check-satisfied)
     (list (syntax-line form))]
    [else '()]))

;; A check tells its place only if it fails, so the names come from the unmutated source.
(define lines-by-file (make-hash))

;; path -> void
(define (find-checks! file)
  (hash-set! lines-by-file file (reverse (lines-of-checks (read-module file)))))

;; path -> void
(define (observe-checks! file)
  (define checks (test-object-tests (current-test-object)))
  (define lines (hash-ref lines-by-file file '()))
  (when (= (length lines) (length checks))
    (set-test-object-tests!
     (current-test-object)
     (for/list ([check (in-list checks)] [line (in-list lines)])
       (λ () (observe-test (λ () (place-name file line))
                           (λ () (begin0 (check) (report-new-failures)))))))))

(define adapter (framework find-checks! void observe-checks! report-new-failures))
