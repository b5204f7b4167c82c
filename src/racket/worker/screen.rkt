#lang racket/base
;; Finds the mutants whose value never differs from the original's in a test file. They need no run of
;; that file.
;;
;; The file runs once, unmutated. Each time that it comes to a region, the region is evaluated again
;; under each of its mutants that has not differed so far. Neither has an effect.

(require "clock.rkt" "placements.rkt" "slots.rkt")
(provide start-screening)

;; A region may take this share of the file's time for each of its mutants, and this long at least.
(define-values (SHARE LEAST-SECONDS) (values 0.1 0.002))

;; (-> any) -> (or/c list 'broken #f)
(define (values-of run)
  (with-handlers ([exn:break? (λ (_) 'broken)] [(λ (_) #t) (λ (_) #f)])
    (parameterize-break #t (call-with-values run list))))

;; any any any any -> boolean
;; Takes two results of the original, and two of the mutant. A value that each makes anew may stand
;; for an equal one, since `eq?` cannot tell those apart either.
(define (alike? a again b b-again)
  (define (all? kind?) (and (kind? a) (kind? again) (kind? b) (kind? b-again)))
  (cond [(eqv? a b) #t]
        [(or (eq? a again) (eq? b b-again)) #f]
        [(all? pair?) (and (alike? (car a) (car again) (car b) (car b-again))
                           (alike? (cdr a) (cdr again) (cdr b) (cdr b-again)))]
        [else (and (all? string?) (eq? (immutable? a) (immutable? b)) (string=? a b))]))

;; real (-> none) -> (-> (listof natural))
;; Takes the file's time, and what to do if threads get in each other's way. The function that it
;; gives names the mutants that have not differed.
(define (start-screening seconds give-up)
  (define live (hash-copy (screened-regions)))
  (define regions
    (for*/hasheqv ([(region mutants) (in-hash live)] [mutant (in-list mutants)])
      (values (placement-of mutant) region)))
  (define-values (allowed reached) (values (make-hasheqv) (make-hasheqv)))
  (define-values (owner open trying) (values #f '() #f))
  ;; A break that comes too late for its evaluation would end some test early.
  (define (evaluate run)
    (define broken? (box #f))
    (set! trying broken?)
    (define result (parameterize-break #f (begin0 (values-of run) (set! trying #f))))
    (when (and (unbox broken?) (not (eq? result 'broken))) (give-up))
    (and (list? result) result))
  (define (try mutant run)
    (switch-on! (placement-of mutant) mutant)
    (begin0 (evaluate run) (switch-off! (placement-of mutant))))
  (define (same? mutant original run)
    (define mutated (try mutant run))
    (and mutated (= (length mutated) (length original))
         (or (andmap eqv? original mutated)
             (let* ([mutated-again (try mutant run)] [again (evaluate run)])
               (and mutated-again again (andmap alike? original again mutated mutated-again))))))
  ;; A site that runs outside its region, as in a function that the region returns, is not compared.
  (define (note-reach site)
    (define region (and (not trying) (hash-ref regions site #f)))
    (cond [(not region) (void)]
          [(memv region open) (hash-set! reached site #t)]
          [else (hash-update! live region (λ (all) (remv* (at site all) all)))]))
  (define (at site mutants) (filter (λ (mutant) (eqv? (placement-of mutant) site)) mutants))
  (define (screen region run)
    (take-reached-sites!)
    (define original (with-handlers ([(λ (_) #t) box]) (call-with-values run list)))
    (define start (now))
    (define mutants (hash-ref live region))
    (define due (filter (λ (mutant) (hash-ref reached (placement-of mutant) #f)) mutants))
    (define differing
      (filter (λ (mutant) (not (and (list? original) (same? mutant original run)))) due))
    (for ([mutant (in-list due)]) (hash-remove! reached (placement-of mutant)))
    (take-reached-sites!)
    (hash-update! allowed region (λ (left) (- left (- (now) start))))
    (hash-set! live region (if (positive? (hash-ref allowed region)) (remv* differing mutants) '()))
    (watch-region! region (pair? (hash-ref live region)))
    original)
  (set-box! on-reach note-reach)
  (for ([(region mutants) (in-hash live)])
    (hash-set! allowed region (* (length mutants) (max LEAST-SECONDS (* SHARE seconds))))
    (watch-region! region #t))
  (set-box! on-region
            (λ (region run)
              (cond [(and owner (not (eq? owner (current-thread)))) (give-up)]
                    [(or trying (memv region open)) (run)] ; Only the outermost call counts.
                    [else (set! owner (current-thread))
                          (set! open (cons region open))
                          (define original (screen region run))
                          (set! open (cdr open))
                          (when (null? open) (set! owner #f))
                          (if (box? original) (raise (unbox original)) (apply values original))])))
  (thread (λ () ; A mutant that is still at one evaluation after a tick may never end.
            (let watch ([before #f])
              (define current trying)
              (when (and current (eq? current before))
                (set-box! current #t)
                (break-thread owner))
              (sleep 0.01)
              (watch current))))
  (λ () (if owner (give-up) (apply append (hash-values live)))))
