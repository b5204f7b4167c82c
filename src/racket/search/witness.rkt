#lang racket/base
;; A witness is an expression whose outcome tells a mutant from the original. This finds a simple
;; one for one mutant.

(require "../worker/clock.rkt" "../worker/slots.rkt" "corpus.rkt" "expressions.rkt" "shrink.rkt")
(provide (struct-out rival) current-judge rank kills? find-witness)

;; `run` gives the mutant's outcome for an expression and its turns. `site` is #f unless the mutant
;; can matter only where that is reached.
(struct rival (run site))

;; (parameter (expression natural outcome -> boolean))
;; This tells whether the original always has the outcome, in a process whose state the search has
;; not touched.
(define current-judge (make-parameter #f))

;; What takes more turns than this counts as endless.
(define ENDLESS-TURNS 5000)

;; A mutant of random code must fail a check so many times in a row.
(define REPEATS 30)

;; A witness that is found at the last moment is still shrunk for so long.
(define SPARE-SECONDS 0.5)

;; outcome outcome -> any
(define (tells-apart? original mutated)
  (case (car mutated)
    [(unfit) #f]
    [(value) (not (alike? original mutated))]
    [(raise) (not (and (eq? (car original) 'raise)
                       (regexp-match? (regexp-quote (cdr original)) (cdr mutated))))]
    [else #t]))

;; rival entry -> any
(define (reaches? rival entry)
  (or (not (rival-site rival)) (memv (rival-site rival) (entry-sites entry))))

;; The best witness has a value as its outcome. An error is next, and worst is a mutant that hangs.
(define-values (BY-ERROR BY-HANG NO-WITNESS) (values 1 2 4))

;; rival (or/c entry #f) -> any
(define (candidate? rival entry) (and entry (checkable? entry) (reaches? rival entry)))

;; rival entry -> outcome
(define (mutated-outcome rival entry)
  (define-values (SPARE-TURNS SLOWDOWN) (values 20 4))
  ((rival-run rival) (entry-expression entry) (+ SPARE-TURNS (* SLOWDOWN (entry-turns entry)))))

;; rival (or/c entry #f) -> natural
(define (rank rival entry)
  (define mutated (and (candidate? rival entry) (mutated-outcome rival entry)))
  (if (and mutated (tells-apart? (entry-outcome entry) mutated))
      (+ (if (eq? (car mutated) 'hang) BY-HANG 0)
         (if (eq? (car (entry-outcome entry)) 'raise) BY-ERROR 0))
      NO-WITNESS))

;; rival entry -> any
;; Whether its check would pass again and again, and fail on the mutant.
(define (holds? rival entry)
  (define-values (e outcome) (values (entry-expression entry) (entry-outcome entry)))
  (define-values (test passed)
    (if (eq? (car outcome) 'value)
        (values `(equal? ,e ,(cdr outcome)) '(value . #t))
        (values e outcome)))
  (and ((current-judge) test ENDLESS-TURNS passed)
       (for/fold ([mutated #t]) ([_ (in-range REPEATS)]
                                #:break (or (not mutated) (equal? mutated '(hang . #f))))
         (define outcome ((rival-run rival) test ENDLESS-TURNS))
         (and (tells-apart? passed outcome) outcome))))

;; rival entry -> any
(define (kills? rival entry) (and (< (rank rival entry) BY-HANG) (holds? rival entry)))

;; corpus rival entry natural real -> entry
(define (simplest corpus rival witness its-rank deadline)
  (define turns (+ USUAL-TURNS (* 2 (entry-turns witness))))
  (define (wanted? e)
    (define new (and (< (now) (+ deadline SPARE-SECONDS)) (try! corpus e turns)))
    (and (<= (rank rival new) its-rank)
         (equal? (entry-outcome new) (entry-outcome (try! corpus e turns)))))
  (define simpler (try! corpus (shrink (entry-expression witness) wanted?) turns #t))
  (if (and simpler (checkable? simpler) (holds? rival simpler)) simpler witness))

;; rival (or/c entry #f) -> any
;; Whether the mutant, which has just run, took another way through the code than the original did.
(define (strayed? rival entry)
  (and (rival-site rival) (candidate? rival entry)
       (not (equal? (remv (rival-site rival) (take-reached-sites!))
                    (remv (rival-site rival) (entry-sites entry))))))

;; (or/c entry #f) natural -> natural
;; A slow entry counts as several tries, and so does one on which the mutant hangs.
(define (extra-tries entry its-rank)
  (define-values (TURNS-OF-TRY TRIES-OF-HANG) (values 8 10))
  (+ (if entry (quotient (entry-turns entry) TURNS-OF-TRY) 0)
     (if (<= BY-HANG its-rank (+ BY-HANG BY-ERROR)) TRIES-OF-HANG 0)))

;; A doubt is a witness that did not hold. A lead is an entry on which the mutant has strayed
;; unnoticed, so that a small change to it may show the mutant.
(define-values (MOST-DOUBTS MOST-LEADS) (values 4 50))

;; corpus rival (listof entry) ((listof entry) -> expression) natural real -> (or/c entry #f)
;; Tries the entries, and then so many new expressions, which `generate` makes from the leads.
(define (find-witness corpus rival entries generate tries deadline)
  (define queue (sort (filter (λ (entry) (reaches? rival entry)) entries) < #:key entry-size))
  (define-values (best best-rank leads doubts) (values #f NO-WITNESS '() 0))
  (define (next-entry!)
    (cond [(pair? queue) (begin0 (car queue) (set! queue (cdr queue)))]
          [else (set! tries (sub1 tries)) (try! corpus (generate leads))]))
  (define (consider! entry)
    (take-reached-sites!)
    (define new (rank rival entry))
    (when (and (strayed? rival entry) (< (length leads) MOST-LEADS))
      (set! leads (cons entry leads)))
    (set! tries (- tries (extra-tries entry new)))
    (cond [(>= new best-rank) (void)]
          [(holds? rival entry) (set!-values (best best-rank) (values entry new))]
          [else (set! doubts (add1 doubts))]))
  (for ([_ (in-naturals)]
        #:break (or (zero? best-rank) (<= tries 0) (> doubts MOST-DOUBTS) (>= (now) deadline)))
    (consider! (next-entry!)))
  (and best (simplest corpus rival best best-rank deadline)))
