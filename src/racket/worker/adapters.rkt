#lang racket/base
;; The adapters for test frameworks. Each is
;;
;;   (MODULE (LIBRARY ...) (FUNCTION (NAME ...) WRAPPER) ...)
;;
;; where a framework's module defines those functions. A wrapper gets a thunk for the function's body,
;; the module's values of the names, and the function's plain arguments. It sees events.rkt and the
;; libraries.

(provide ADAPTERS)

;; This names the rackunit check that is about to run.
(define CHECK-NAME
  '(let ([location (findf check-location? (current-check-info))])
     (if location
         (let ([place (location-info-value (check-info-value location))])
           (place-name (car place) (cadr place)))
         (case-name #f))))

(define ADAPTERS
  `((raco/testing () (test-log! (test-report) (λ (run counts . _) (observe-log counts run))))

    (rackunit/log () (test-log! (test-log) (λ (run counts . _) (observe-log counts run))))
    (rackunit/private/check (rackunit/private/check-info)
      (default-check-around () (λ (run . _) (observe-test (λ () ,CHECK-NAME) run))))
    (rackunit/private/test-case ()
      (default-test-case-around (current-test-name)
        (λ (run name . _) (observe-test (λ () (case-name (name))) run))))
    ;; `run-tests` logs its failures only when the suite ends.
    (rackunit/text-ui (rackunit/log)
      (run-tests () (λ (run . _) (parameterize ([in-suite? (test-log-enabled?)]) (run)))))
    (rackunit/private/result (rackunit/private/base rackunit/private/check-info)
      (run-test-case ()
        (λ (run name . _)
          (define (run-and-tell)
            (define result (parameterize ([in-suite? #f]) (run)))
            (unless (test-success? result) (tell 'fail))
            result)
          (if (in-suite?)
              (observe-test (λ () (if name (case-name name) ,CHECK-NAME)) run-and-tell)
              (run)))))

    (test-engine/syntax ()
      (execute-test ()
        (λ (run place . _)
          (observe-test (λ () (place-name (srcloc-source place) (srcloc-line place))) run))))
    (test-engine/test-engine ()
      (add-failed-check! () (λ (run . _) (begin0 (run) (tell 'fail)))))

    (plai/test-harness ()
      (generic-test ()
        (λ (run thunk predicate form place . _)
          (observe-test (λ () (regexp-replace #rx"^at " (format "~a" place) "")) run)))
      (may-print-result ()
        (λ (run result . _) (unless (eq? (car result) 'good) (tell 'fail)) (run))))

    (srfi/64/testing ()
      (%test-begin (test-runner-get test-runner-group-stack)
        (λ (run runner groups . _) (begin0 (run) (outermost-runner? (runner) groups))))
      (%test-on-test-begin (test-result-alist test-runner-group-stack)
        (λ (run properties groups runner . _)
          (define (property key) (cond [(assq key (properties runner)) => cdr] [else #f]))
          (when (outermost-runner? runner groups)
            (tell 'start (if (property 'test-name)
                             (case-name (format "~a" (property 'test-name)))
                             (place-name (or (property 'source-file) "") (property 'source-line)))))
          (run)))
      (%test-report-result (test-result-kind test-runner-get test-runner-group-stack)
        (λ (run kind runner groups . _)
          (define counts? (outermost-runner? (runner) groups))
          (when (and counts? (memq (kind) '(fail xpass))) (tell 'fail))
          (begin0 (run) (when counts? (tell 'end))))))

    (srfi/78/check ()
      (check:proc () (λ (run form . _) (observe-test (λ () (format "~s" form)) run)))
      (check:proc-ec () (λ (run result . _) (observe-test (λ () (format "~s" (cadr result))) run)))
      (check:add-failed! () (λ (run . _) (begin0 (run) (tell 'fail)))))))
