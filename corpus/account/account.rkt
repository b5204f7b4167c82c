#lang racket/base
;; Bank accounts. Amounts are in cents.

(require racket/class)
(provide account% checking-account%)

(define account%
  (class object%
    (super-new)
    (init-field [balance 0])
    (field [transactions 0])

    (define/public (available) balance)

    (define/public (deposit! amount)
      (unless (> amount 0)
        (raise-argument-error 'deposit! "positive?" amount))
      (book! amount))

    ;; Says whether there was enough to withdraw.
    (define/public (withdraw! amount)
      (cond [(<= amount (available)) (book! (- amount)) #t]
            [else #f]))

    (define/private (book! change)
      (set! balance (+ balance change))
      (set! transactions (+ transactions 1)))))

;; May be overdrawn, and charges for each withdrawal.
(define checking-account%
  (class account%
    (super-new)
    (init-field [overdraft 5000] [fee 25])

    (define/override (available)
      (+ (super available) overdraft))

    (define/override (withdraw! amount)
      (super withdraw! (+ amount fee)))))
