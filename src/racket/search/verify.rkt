#lang racket/base
;; Tries checks in their own test file. Those that are kept pass twice on the original, and each was
;; the first to fail on the mutants that it names.

(require racket/list "../worker/clock.rkt" "../worker/build.rkt" "../worker/system.rkt"
         "../worker/testing.rkt" "checks.rkt" "helper.rkt" "host.rkt" "limits.rkt" "target.rkt")
(provide MOST-CHECKS verify)

;; A trial's exit code names the check that failed, so there can be only so many.
(define-values (OTHER-TEST-CODE FIRST-CODE MOST-CHECKS) (values 9 10 240))

;; An old test that hangs only now and then must not hold up the rest.
(define-values (SPARE-SECONDS TIME-FACTOR) (values 20 5))

;; A trial's result is 'passed, the place of the new check that failed, 'other-test, or 'broken.

;; (or/c byte #f) -> result
(define (code->result code)
  (cond [(eqv? code 0) 'passed]
        [(eqv? code OTHER-TEST-CODE) 'other-test]
        [(and code (< -1 (- code FIRST-CODE) MOST-CHECKS)) (- code FIRST-CODE)]
        [else 'broken]))

;; test-file (string -> (or/c natural #f)) (-> any) -> result
;; Runs the file in a copy of this process, if `prepare` succeeds there.
(define (trial file place-of prepare)
  (define (code-of test) (if (place-of test) (+ FIRST-CODE (place-of test)) OTHER-TEST-CODE))
  (define (run)
    (say 'testing (process-id))
    (if (prepare) (try-test-file file place-of code-of) (status->code 'compile-error)))
  (code->result (call-in-child run)))

;; (listof check) (listof natural) -> (string -> (or/c natural #f))
;; A framework calls a test by its name, or else by its line.
(define ((place-finder checks lines) test)
  (for/first ([check (in-list checks)] [line (in-list lines)] [place (in-naturals)]
              #:when (or (equal? test (check-name check))
                         (regexp-match? (format "(:|line )~a$" line) test)))
    place))

;; host target -> integer
;; Gives the lines that a compiled mutant adds before the new checks.
(define (lines-gained host target)
  (define (count text) (length (regexp-match-positions* #rx#"\n" text)))
  (for/sum ([edit (in-list (target-edits target))]
            #:when (and (equal? (target-file target) (host-path host)) (not (target-site target))
                        (< (first edit) (host-offset host))))
    (- (count (third edit)) (count (subbytes (host-text host) (first edit) (second edit))))))

;; host test-file (listof check) (listof target) -> (or/c (listof result) result string)
;; Gives each target's result. If the original does not pass, it gives that one's result instead, or
;; the compiler's message.
(define (try-checks host file checks targets)
  (define-values (text lines) (insertion-for host (map check-text checks)))
  (define edits (list (list (host-offset host) (host-offset host) text)))
  (define (try prepare [lines lines]) (trial file (place-finder checks lines) prepare))
  ;; If the mutant moves the checks, they are compiled again with it, and stand on other lines.
  (define (try-mutant mutant seconds)
    (define moved (lines-gained host mutant))
    (define (put!)
      (if (equal? (target-file mutant) (host-path host))
          (put-mutant! (if (zero? moved) mutant (struct-copy target mutant [local? #f]))
                       (host-text host) edits)
          (put-mutant! mutant)))
    (try (λ () (and (put!) (end-after! seconds))) (map (λ (line) (+ line moved)) lines)))
  (define (try-all)
    (declare-with-insertion! (host-path host) (edited (host-text host) edits) (host-position host)
                             (map target-number targets))
    (define start (now))
    (or (findf (λ (result) (not (eq? result 'passed))) (list (try void) (try void)))
        (let ([seconds (+ SPARE-SECONDS (* TIME-FACTOR (- (now) start)))])
          (map (λ (mutant) (try-mutant mutant seconds)) targets))))
  (or (call-apart (λ () (with-handlers ([exn:fail? exn-message]) (try-all)))) 'broken))

;; (listof check) (listof target) (listof result) -> (listof check)
;; Each check gets the targets that it has killed, and goes if there are none.
(define (with-kills checks targets results)
  (for*/list ([(old place) (in-indexed checks)]
              [own (in-value (filter-map (λ (target result) (and (eqv? result place) target))
                                         targets results))]
              #:when (pair? own))
    (struct-copy check old [targets own])))

;; host test-file (listof check) (string -> any) -> (listof check)
;; A set is tried again after any check has left it. `complain` hears what the user should know.
(define (verify host file checks complain)
  (define targets (append-map check-targets checks))
  (define result (if (null? checks) '() (try-checks host file checks targets)))
  (define (again kept) (verify host file kept complain))
  (define (passes? some) (list? (try-checks host file some '())))
  (cond [(list? result)
         (define kept (with-kills checks targets result))
         (when (memq 'other-test result)
           (complain "its tests kill more than they did in the run; use `sxmut run` again"))
         (if (= (length kept) (length checks)) kept (again kept))]
        [(number? result) (again (remq (list-ref checks result) checks))]
        [(not (passes? '())) (complain "it fails without any new check") '()]
        [else (define sound (filter (λ (one) (passes? (list one))) checks))
              (cond [(< 0 (length sound) (length checks)) (again sound)]
                    [(string? result) (complain (format "new checks are broken: ~a" result)) '()]
                    [else (complain "it fails once the new checks are added") '()])]))
