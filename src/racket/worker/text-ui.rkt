#lang racket/base
;; Stands in for rackunit/text-ui, whose `run-tests` logs its failures only when the suite ends.

(require rackunit rackunit/log
         (only-in rackunit/private/base make-rackunit-test-case make-rackunit-test-suite)
         (only-in rackunit/private/format display-test-failure/error)
         (prefix-in plain: rackunit/text-ui)
         "observer.rkt" "rackunit.rkt")
(provide run-tests)

;; (or/c string #f) (-> any) -> (-> any)
(define ((observed name action))
  (define (fail raised)
    (when (test-log-enabled?)
      (display-test-failure/error raised name)
      (report-failure))
    (raise raised))
  (observe-test (λ () (if name (case-name name) (check-name)))
                (λ () (with-handlers ([(λ (_) #t) fail]) (action)))))

;; any -> any
(define (with-observed-cases test)
  (cond [(rackunit-test-case? test)
         (define name (rackunit-test-case-name test))
         (make-rackunit-test-case name (observed name (rackunit-test-case-action test)))]
        [(rackunit-test-suite? test)
         (define (fold down up here seed)
           ((rackunit-test-suite-tests test)
            down up (λ (case name action seed) (here case name (observed name action) seed)) seed))
         (make-rackunit-test-suite (rackunit-test-suite-name test) fold
                                   (rackunit-test-suite-before test)
                                   (rackunit-test-suite-after test))]
        [else test]))

;; (or/c test-case? test-suite?) [(or/c 'quiet 'normal 'verbose)] -> natural
(define (run-tests test [mode 'normal])
  (begin0 (plain:run-tests (with-observed-cases test) mode)
          (report-new-failures)))
