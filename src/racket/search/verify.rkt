#lang racket/base
;; Tries checks in their own test file. Those that are kept pass twice on the original, and each was
;; the first to fail on the mutants that it names.

(require racket/list "../worker/project.rkt" "../worker/schemata.rkt" "../worker/system.rkt"
         "../worker/testing.rkt" "helper.rkt" "host.rkt" "layout.rkt" "target.rkt")
(provide (struct-out check) make-checks verify insertion-of)

(struct check (name text targets))

;; A trial's exit code names the check that failed, so there can be only so many.
(define-values (FIRST-CODE MOST-CHECKS) (values 10 240))

;; host (listof (list expression outcome (listof target))) natural -> (listof check)
;; Chooses few of the witnesses that still kill all: each time, the one that adds most.
(define (make-checks host witnesses most)
  (let next ([witnesses witnesses] [checks '()])
    (define best (and (pair? witnesses) (argmax (λ (witness) (length (caddr witness))) witnesses)))
    (cond [(or (not best) (null? (caddr best)) (= (length checks) (min most MOST-CHECKS)))
           (reverse checks)]
          [else
           (define name (unused-name host (target-form (car (caddr best))) checks))
           (define text (write-check (host-style host) name (car best) (cadr best)
                                    (string-length (host-indent host))))
           (next (map (λ (witness) (list-update witness 2 (λ (own) (remq* (caddr best) own)))) witnesses)
                 (cons (check name text (caddr best)) checks))])))

;; host string (listof check) -> string
(define (unused-name host form checks)
  (for*/first ([number (in-naturals 1)]
               [name (in-value (format "~a, case ~a" form number))]
               #:unless (regexp-match? (regexp-quote (format "~s" name)) (host-text host))
               #:unless (member name (map check-name checks)))
    name))

;; host (listof check) -> bytes
(define (insertion-of host checks)
  (define-values (text _) (insertion-for host (map check-text checks)))
  text)

;; host test-file (listof check) -> (or/c (listof (cons natural natural)) natural #f)
;; Pairs each mutant with the place of the check that kills it. If the original does not pass, it
;; gives the place of the check that fails, or else #f.
(define (try-checks host file checks)
  (define-values (text lines) (insertion-for host (map check-text checks)))
  (define edit (list (host-offset host) (host-offset host) text))
  (define (place-of test)
    (for/first ([check (in-list checks)] [line (in-list lines)] [place (in-naturals)]
                #:when (or (equal? test (check-name check))
                           (regexp-match? (format "(:|line )~a$" line) test)))
      place))
  (define (trial prepare)
    (define code
      (call-in-child (λ ()
                       (say 'testing (process-id))
                       (if (prepare)
                           (try-test-file file place-of (λ (test) (+ FIRST-CODE (or (place-of test) -1))))
                           1))))
    (cond [(eqv? code 0) 'passed] [(and code (<= FIRST-CODE code 254)) (- code FIRST-CODE)] [else #f]))
  (define (killer-of target)
    (define own? (equal? (target-file target) (host-path host)))
    (trial (λ () (if own?
                     (put-mutant! target (host-text host) (list edit))
                     (put-mutant! target (file-text (target-file target)) '())))))
  (define (try)
    (declare-with-insertion! (host-path host) (edited (host-text host) (list edit)) (host-position host))
    (define passes (for/list ([_ 2]) (trial (λ () #t))))
    (if (equal? passes '(passed passed))
        (for*/list ([target (in-list (append-map check-targets checks))]
                    [killer (in-value (killer-of target))]
                    #:when (number? killer))
          (cons (target-number target) killer))
        (findf number? passes)))
  (call-apart try))

;; host test-file (listof check) -> (listof check)
;; A set is tried again after any check has left it.
(define (verify host file checks)
  (define result (and (pair? checks) (try-checks host file checks)))
  (define (without place) (remq (list-ref checks place) checks))
  (cond [(number? result) (verify host file (without result))]
        [(list? result)
         (define targets (append-map check-targets checks))
         (define kept
           (for*/list ([(old place) (in-indexed checks)]
                       [own (in-value (filter (λ (target) (member (cons (target-number target) place) result))
                                              targets))]
                       #:when (pair? own))
             (struct-copy check old [targets own])))
         (if (= (length kept) (length checks)) kept (verify host file kept))]
        [(< (length checks) 2) '()]
        [else (define sound (filter (λ (one) (list? (try-checks host file (list (struct-copy check one [targets '()])))))
                                    checks))
              (if (equal? sound checks) '() (verify host file sound))]))
