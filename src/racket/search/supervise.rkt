#lang racket/base
;; Runs the search of one host in a confined copy of this process, and again if that copy dies.

(require racket/list racket/string "../worker/clock.rkt" "../worker/events.rkt"
         "../worker/project.rkt" "../worker/system.rkt" "checks.rkt" "hazards.rkt" "helper.rkt"
         "host.rkt" "limits.rkt" "outcome.rkt" "passes.rkt" "search.rkt" "target.rkt")
(provide (struct-out rules) search-apart)

;; `passes` is as for `run-passes`. Both filters are the kernel's. The first refuses the network and
;; other programs, and the second ends a process at any effect.
(struct rules (passes offline-filter effect-filter) #:prefab)

(define MOST-CRASHES 20)

;; A search that is stuck is ended so long after its deadline.
(define GRACE-SECONDS 20)

;; host rules real -> void
;; A module that the tests load may have effects as it loads, and one that they do not load may not.
(define (confine! host rules deadline)
  (define files (files-needed-by (list (host-path host))))
  (say 'testing (process-id))
  (end-after! (+ (max 0 (- deadline (now))) GRACE-SECONDS))
  (forbid-calls! ((if (host-new? host) rules-effect-filter rules-offline-filter) rules))
  (discard-output!)
  (seed-randomness!)
  (keep-declared! (if (program-host? host) files (remove (host-path host) files))))

;; host (listof target) (listof target) rules real -> list
;; Gives a (list expression outcome number) for each kill. Last comes 'done or an error's message,
;; unless the copy has died.
(define (attempt host targets patient rules deadline)
  (collect-apart
   (λ (emit)
     (with-handlers ([exn:fail? (λ (error) (emit (exn-message error)))])
       (confine! host rules deadline)
       (with-search host targets (rules-effect-filter rules) deadline
         (λ (search) (run-passes search targets patient (rules-passes rules) emit)))
       (emit 'done)))))

;; list (listof target) -> (listof target)
(define (killed-by kills targets)
  (define numbers (map third kills))
  (filter (λ (target) (memv (target-number target) numbers)) targets))

;; host (listof target) (listof target) rules real (string -> any) -> (listof finding)
;; `complain` hears what the user should know.
(define (search-apart host targets patient rules deadline complain)
  (define (kills-of targets crashes)
    (define-values (kills end) (splitf-at (attempt host targets patient rules deadline) pair?))
    (define culprits (and (null? end) (learn-from-crash!)))
    (unless (equal? end '(done)) (complain (explanation end culprits)))
    (if (and culprits (< crashes MOST-CRASHES) (< (now) deadline))
        (append kills (kills-of (remq* (killed-by kills targets) targets) (add1 crashes)))
        kills))
  (for/list ([kills (in-list (group-by first (kills-of targets 0)))])
    (finding (first (car kills)) (second (car kills)) (killed-by kills targets))))

;; list (or/c (listof symbol) #f) -> string
(define (explanation end culprits)
  (cond [(pair? end) (format "the search broke off: ~a" (car end))]
        [culprits (format "some calls of `~a` were left out, as one passed a cap or had an effect"
                          (string-join (map symbol->string culprits) "`, `"))]
        [else "the search broke off: the code exits, has an effect or passes a cap as it loads"]))
