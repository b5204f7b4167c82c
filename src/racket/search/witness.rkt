#lang racket/base
;; A witness is an expression whose outcome tells a mutant from the original. This finds a simple one
;; for one mutant, which is given as a function from an expression and its turns to an outcome.

(require racket/list "../worker/clock.rkt" "../worker/switch.rkt" "corpus.rkt" "expressions.rkt"
         "shrink.rkt")
(provide (struct-out rival) current-judge rank kills? find-witness)

;; `site` is #f unless the mutant can matter only where that is reached.
(struct rival (run site))

;; (parameter (expression natural -> outcome))
;; This runs the original in a process whose state the search has not touched.
(define current-judge (make-parameter #f))

(define ENDLESS-TURNS 5000)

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
(define (reaches? rival entry) (or (not (rival-site rival)) (memv (rival-site rival) (entry-sites entry))))

;; The best witness has a value as its outcome. An error is next, and worst is a mutant that hangs.
(define-values (BY-ERROR BY-HANG NO-WITNESS) (values 1 2 4))

;; rival (or/c entry #f) -> natural
(define (rank rival entry)
  (define mutated (and entry (checkable? entry) (reaches? rival entry)
                       ((rival-run rival) (entry-expression entry) (+ 20 (* 4 (entry-turns entry))))))
  (if (and mutated (tells-apart? (entry-outcome entry) mutated))
      (+ (if (eq? (car mutated) 'hang) BY-HANG 0) (if (eq? (car (entry-outcome entry)) 'raise) BY-ERROR 0))
      NO-WITNESS))

;; rival entry -> any
;; Whether its check would pass again and again, and fail on the mutant.
(define (holds? rival entry)
  (define-values (e outcome) (values (entry-expression entry) (entry-outcome entry)))
  (define-values (test passed)
    (if (eq? (car outcome) 'value) (values `(equal? ,e ,(cdr outcome)) '(value . #t)) (values e outcome)))
  (and (for/and ([_ 12]) (equal? ((current-judge) test ENDLESS-TURNS) passed))
       (tells-apart? passed ((rival-run rival) test ENDLESS-TURNS))))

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
  (and (rival-site rival) entry (checkable? entry) (reaches? rival entry)
       (not (equal? (remv (rival-site rival) (take-reached-sites!))
                    (remv (rival-site rival) (entry-sites entry))))))

;; corpus rival (listof entry) ((listof entry) -> expression) natural real -> (or/c entry #f)
;; Tries the entries, and then so many new expressions. `generate` gets the entries on which the mutant
;; has strayed unnoticed, as a small change to one may show it.
(define (find-witness corpus rival entries generate turns deadline)
  (define-values (MOST-DOUBTS MOST-LEADS) (values 4 50))
  (define leads '())
  (let next ([queue (sort (filter (λ (entry) (reaches? rival entry)) entries) < #:key entry-size)]
             [left turns] [best #f] [best-rank NO-WITNESS] [doubts 0])
    (cond [(or (zero? best-rank) (<= left 0) (> doubts MOST-DOUBTS) (>= (now) deadline))
           (and best (simplest corpus rival best best-rank deadline))]
          [else
           (define entry (if (pair? queue) (car queue) (try! corpus (generate leads) USUAL-TURNS)))
           (take-reached-sites!)
           (define new (rank rival entry))
           (when (and (strayed? rival entry) (< (length leads) MOST-LEADS))
             (set! leads (cons entry leads)))
           (define cost (+ (if (pair? queue) 0 1) (if entry (quotient (entry-turns entry) 8) 0)
                           (if (<= BY-HANG new (+ BY-HANG BY-ERROR)) 10 0)))
           (define (go best best-rank doubts)
             (next (if (pair? queue) (cdr queue) '()) (- left cost) best best-rank doubts))
           (cond [(>= new best-rank) (go best best-rank doubts)]
                 [(holds? rival entry) (go entry new doubts)]
                 [else (go best best-rank (add1 doubts))])])))
