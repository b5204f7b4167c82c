#lang racket/base
;; The adapter for rackunit, and for anything else that counts its failures in rackunit/log.

(require rackunit rackunit/log
         (only-in rackunit/private/check-info current-check-info location-info-value)
         "observer.rkt")
(provide adapter check-name report-new-failures)

(define failures-reported 0)

;; -> void
(define (report-new-failures)
  (define failures (car (test-log)))
  (when (> failures failures-reported)
    (set! failures-reported failures)
    (report-failure)))

;; -> string
;; For the check that is about to run, or else for a test case with no name.
(define (check-name)
  (define location (findf check-location? (current-check-info)))
  (if location
      (let ([place (location-info-value (check-info-value location))])
        (place-name (car place) (cadr place)))
      (case-name #f)))

;; (parameter ((-> any) -> any)) (-> string) -> void
(define (observe! around make-name)
  (define run (around))
  (around (λ (test)
            (observe-test make-name
                          (λ () (dynamic-wind void (λ () (run test)) report-new-failures))))))

(define adapter
  (framework void
             (λ ()
               (observe! current-check-around check-name)
               (observe! current-test-case-around (λ () (case-name (current-test-name)))))
             void
             report-new-failures))
