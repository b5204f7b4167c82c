#lang racket/base
;; A witness is an expression whose outcome tells a mutant from the original. This finds a simple one
;; for one mutant, which is given as a function from an expression and its turns to an outcome.

(require racket/list "clock.rkt" "corpus.rkt" "expressions.rkt" "shrink.rkt")
(provide (struct-out rival) rank kills? find-witness)

;; `site` is #f unless the mutant can matter only where that is reached.
(struct rival (run site))

(define ENDLESS-TURNS 5000)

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

;; corpus rival entry -> any
;; Whether its check would pass again and again, and fail on the mutant.
(define (holds? corpus rival entry)
  (define-values (e outcome) (values (entry-expression entry) (entry-outcome entry)))
  (define-values (test passed)
    (if (eq? (car outcome) 'value) (values `(equal? ,e ,(cdr outcome)) '(value . #t)) (values e outcome)))
  (and (for/and ([_ 12]) (equal? (original-outcome corpus test ENDLESS-TURNS) passed))
       (tells-apart? passed ((rival-run rival) test ENDLESS-TURNS))))

;; corpus rival entry -> any
(define (kills? corpus rival entry) (and (< (rank rival entry) BY-HANG) (holds? corpus rival entry)))

;; corpus rival entry natural real -> entry
(define (simplest corpus rival witness its-rank deadline)
  (define turns (+ USUAL-TURNS (* 2 (entry-turns witness))))
  (define (wanted? e) (and (< (now) deadline) (<= (rank rival (try! corpus e turns)) its-rank)))
  (define simpler (try! corpus (shrink (entry-expression witness) wanted?) turns #t))
  (if (and simpler (checkable? simpler) (holds? corpus rival simpler)) simpler witness))

;; corpus rival (listof entry) (-> expression) natural real -> (or/c entry #f)
;; Tries the entries, and then new expressions for so many turns.
(define (find-witness corpus rival entries generate turns deadline)
  (define MOST-DOUBTS 4)
  (let next ([queue (sort (filter (λ (entry) (reaches? rival entry)) entries) < #:key entry-size)]
             [left turns] [best #f] [best-rank NO-WITNESS] [doubts 0])
    (cond [(or (zero? best-rank) (<= left 0) (> doubts MOST-DOUBTS) (>= (now) deadline))
           (and best (simplest corpus rival best best-rank deadline))]
          [else
           (define entry (if (pair? queue) (car queue) (try! corpus (generate) USUAL-TURNS)))
           (define new (rank rival entry))
           (define cost (+ (if (pair? queue) 0 1) (if entry (quotient (entry-turns entry) 8) 0)
                           (if (<= BY-HANG new (+ BY-HANG BY-ERROR)) 10 0)))
           (define (go best best-rank doubts)
             (next (if (pair? queue) (cdr queue) '()) (- left cost) best best-rank doubts))
           (cond [(>= new best-rank) (go best best-rank doubts)]
                 [(holds? corpus rival entry) (go entry new doubts)]
                 [else (go best best-rank (add1 doubts))])])))
