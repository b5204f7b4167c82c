#lang racket/base
;; The course of a search. Each pass explores the original, and then takes each mutant in turn.

(require racket/list "../worker/clock.rkt" "calls.rkt" "chance.rkt" "change.rkt" "constants.rkt"
         "corpus.rkt" "expressions.rkt" "literals.rkt" "search.rkt" "target.rkt" "witness.rkt")
(provide run-passes)

;; A mutant that must be compiled gets one attempt, with so many tries.
(define COMPILED-TRIES 1500)

;; So many passes are for all mutants, and the others only for the patient ones.
(define COMMON-PASSES 2)

;; ---- New expressions

;; search (listof entry) constants -> expression
(define (variation search entries constants)
  (define stock (search-stock search))
  (define entry (and (pair? entries) (not (one-in? 10)) (pick-entry entries)))
  (cond [(not entry) (fresh-call stock constants)]
        [(and (not (steps? (entry-expression entry)))
              (one-in? (if (eq? (car (entry-outcome entry)) 'opaque) 2 15)))
         (extend-expression (entry-expression entry) (entry-outcome entry) stock constants)]
        [else (for/fold ([e (entry-expression entry)]) ([_ (choose 1 1 1 2 2 3 5)])
                (vary-expression e stock constants))]))

;; search natural -> void
;; Goes on for longer while it finds something new, but for at most a share of the time left.
(define (explore search tries)
  (define-values (SHARE REWARD) (values 1/5 30))
  (define-values (corpus constants) (values (search-corpus search) (search-constants search)))
  (define end (+ (now) (* SHARE (- (search-deadline search) (now)))))
  (let next ([left tries])
    (define count (corpus-count corpus))
    (when (and (positive? left) (< (now) end))
      (try! corpus (variation search (if (one-in? 3) '() (corpus-entries corpus)) constants))
      (next (if (> (corpus-count corpus) count) (min tries (+ left REWARD)) (sub1 left))))))

;; target -> list
(define (constants-beside target)
  (define MOST-LINES 4)
  (for/list ([constant (in-list (literals-of (target-file target)))]
             #:when (<= (abs (- (car constant) (target-line target))) MOST-LINES))
    (cdr constant)))

;; search target -> ((listof entry) -> expression)
;; It starts from what comes near the mutant, and draws on the constants beside it.
(define (generator-for search target)
  (define corpus (search-corpus search))
  (define focus (constants-beside target))
  (define constants (with-focus (search-constants search) focus))
  (define site (site-of search target))
  (define alike (if site '() (entries-with corpus focus (target-form target))))
  (define (starts leads)
    (cond [(and (pair? leads) (not (one-in? 3))) leads]
          [site (entries-near corpus site)]
          [(and (pair? alike) (not (one-in? 4))) alike]
          [else (corpus-entries corpus)]))
  (λ (leads) (variation search (starts leads) constants)))

;; ---- Passes

(struct progress
  (search
   emit                  ; hears of each kill
   tried                 ; target -> how many of the corpus's entries it has met
   [witnesses #:mutable] ; the earliest first
   [killed #:mutable]))

;; progress entry target -> void
(define (announce progress witness target)
  ((progress-emit progress)
   (list (entry-expression witness) (entry-outcome witness) (target-number target))))

;; progress target natural -> (or/c entry #f)
(define (witness-for progress target tries)
  (define search (progress-search progress))
  (define-values (corpus rival) (values (search-corpus search) (rival-for search target)))
  (define untried
    (drop-right (corpus-entries corpus) (hash-ref (progress-tried progress) target 0)))
  (hash-set! (progress-tried progress) target (corpus-count corpus))
  (or (findf (λ (entry) (kills? rival entry)) (progress-witnesses progress))
      (find-witness corpus rival untried (generator-for search target) tries
                    (search-deadline search))))

;; progress (listof target) natural -> void
(define (pass! progress targets tries)
  (define search (progress-search progress))
  (define left (remq* (progress-killed progress) targets))
  (when (pair? left) (explore search (* 2 tries)))
  (for ([target (in-list left)] #:break (>= (now) (search-deadline search)))
    (define witness (witness-for progress target tries))
    (when witness
      (unless (memq witness (progress-witnesses progress))
        (set-progress-witnesses! progress (append (progress-witnesses progress) (list witness))))
      (set-progress-killed! progress (cons target (progress-killed progress)))
      (announce progress witness target))))

;; progress -> void
;; A later witness may do for earlier mutants too.
(define (announce-other-kills progress)
  (define search (progress-search progress))
  (for* ([witness (in-list (progress-witnesses progress))]
         [target (in-list (progress-killed progress))]
         #:when (and (site-of search target) (zero? (rank (rival-for search target) witness))))
    (announce progress witness target)))

;; search (listof target) (listof target) (listof natural) (list -> any) -> void
;; Makes a pass for each number of tries, until the deadline. `emit` gets each kill, as a witness's
;; expression, its outcome, and the mutant's number.
(define (run-passes search targets patient passes emit)
  (define state (progress search emit (make-hasheq) '() '()))
  (define-values (switched compiled) (partition target-site targets))
  (define in-order (sort switched < #:key (λ (target) (if (site-of search target) 0 1))))
  (define-values (common later) (split-at passes COMMON-PASSES))
  (for ([tries (in-list common)]) (pass! state in-order tries))
  (pass! state compiled COMPILED-TRIES)
  (for ([tries (in-list later)])
    (pass! state (filter (λ (target) (memq target patient)) in-order) tries))
  (announce-other-kills state))
