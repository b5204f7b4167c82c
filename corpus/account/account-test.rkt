#lang racket/base

(require racket/class rackunit rackunit/text-ui "account.rkt")

;; No test withdraws exactly what is available, or uses the default overdraft.
(define accounts
  (test-suite "accounts"
    (test-case "a deposit is booked"
      (define account (new account%))
      (send account deposit! 300)
      (check-equal? (get-field balance account) 300)
      (check-equal? (get-field transactions account) 1))

    (test-case "a negative deposit is refused"
      (check-exn #rx"positive" (lambda () (send (new account%) deposit! -5))))

    (test-case "a withdrawal needs funds"
      (define account (new account% [balance 100]))
      (check-false (send account withdraw! 150))
      (check-true (send account withdraw! 60))
      (check-equal? (get-field balance account) 40))

    (test-case "a checking account may be overdrawn, for a fee"
      (define account (new checking-account% [balance 100] [overdraft 500]))
      (check-true (send account withdraw! 300))
      (check-equal? (get-field balance account) -225)
      (check-false (send account withdraw! 300)))))

(run-tests accounts)
