#lang racket/base
;; Searches one host for expressions whose outcome tells a mutant from the original.

(require racket/list "clock.rkt" "corpus.rkt" "expressions.rkt" "generate.rkt" "host.rkt"
         "outcome.rkt" "project.rkt" "schemata.rkt" "scope.rkt" "seeds.rkt" "shrink.rkt" "switch.rkt"
         "system.rkt" "target.rkt" "vary.rkt")
(provide search-host)

;; An expression may take so many of the scheduler's turns. A test's own call may take more.
(define-values (USUAL-TURNS SEED-TURNS ENDLESS-TURNS) (values 40 4000 5000))

;; host boolean scope -> (listof symbol)
;; A check may use what a program exports, and the private names that its tests use already.
(define (usable-names host program? scope calls)
  (define-values (variables macros) (module->exports (host-path host)))
  (define exported (append-map (λ (phase) (map car (cdr phase))) (append variables macros)))
  (define used (symbols-in calls))
  (filter (λ (name) (or (not program?) (eq? (host-style host) 'teaching) (memq name exported) (memq name used)))
          (project-names scope)))

;; outcome outcome -> any
(define (tells-apart? original mutated)
  (case (car mutated)
    [(unfit) #f]
    [(value) (not (alike? original mutated))]
    [(raise) (not (and (eq? (car original) 'raise)
                       (regexp-match? (regexp-quote (cdr original)) (cdr mutated))))]
    [else #t]))

;; host (listof target) (listof natural) real -> (listof (list expression outcome (listof natural)))
;; Gives expressions with their outcomes, and the mutants that each tells apart. It makes a pass over
;; the mutants for each number of tries, until the deadline.
(define (search-host host targets passes deadline)
  (define program? (program-host? host))
  (define scope (enter-scope host program?))
  (define loaded-sites (take-reached-sites!))
  (define calls (calls-in (host-forms host) program?))
  (define own-names (project-names scope))
  (define names (usable-names host program? scope calls))
  (define run (make-runner scope own-names))
  (define stock
    (make-stock scope (filter (λ (name) (scope-find scope name)) names) names))
  (define corpus (make-corpus run stock names))
  (define constants-of
    (let ([known (make-hash)])
      (λ (file) (hash-ref! known file (λ () (with-handlers ([exn:fail? (λ (_) '())])
                                              (constants-in (read-module file))))))))
  (define constants
    (make-constants (map cdr (append-map constants-of (remove-duplicates (map target-file targets))))
                    (map cdr (constants-of (host-path host)))))
  (define (in-time?) (< (now) deadline))
  (define (variation entries known)
    (if (or (null? entries) (zero? (below 12)))
        (fresh-call stock known)
        (for/fold ([e (entry-expression (pick-entry entries))]) ([_ (choose 1 1 1 2 2 3 5)])
          (vary-expression e stock known))))

  (define (explore tries)
    (let next ([left tries])
      (define count (corpus-count corpus))
      (when (and (positive? left) (< (now) (- deadline (* 3/4 budget))))
        (try! corpus (variation (corpus-entries corpus) constants) USUAL-TURNS)
        (next (if (> (corpus-count corpus) count) (min tries (+ left 20)) (sub1 left))))))
  (define budget (- deadline (now)))

  ;; A switch can be turned on in this process, unless its code has run already.
  (define (site-of target)
    (define site (placement-of (target-number target)))
    (and (exact-integer? site) (not (memv site loaded-sites)) site))
  (define (reaches? target entry) (or (not (site-of target)) (memv (site-of target) (entry-sites entry))))
  (define (with-mutant target use)
    (define site (site-of target))
    (if site
        (use (λ (e turns)
               (switch-on! site (target-number target))
               (define-values (outcome _) (run e turns))
               (switch-off! site)
               outcome))
        (call-with-helper (λ () (load-mutant! target)
                                (define run (make-runner (enter-scope host program?) own-names))
                                (λ (e turns) (let-values ([(outcome _) (run e turns)]) outcome)))
                          (λ (ask) (use (λ (e turns) (or (ask e turns) '(unfit . #f))))))))

  ;; Lower is better: a value that differs, then an error, then a hang. It is #f for no witness.
  (define (rank target mutant entry)
    (define mutated (and entry (checkable? entry) (reaches? target entry)
                         (mutant (entry-expression entry) (+ 20 (* 4 (entry-turns entry))))))
    (and mutated (tells-apart? (entry-outcome entry) mutated)
         (+ (if (eq? (car mutated) 'hang) 2 0) (if (eq? (car (entry-outcome entry)) 'raise) 1 0))))
  (define (holds? mutant entry)
    (define-values (e outcome) (values (entry-expression entry) (entry-outcome entry)))
    (define test (if (eq? (car outcome) 'value) `(equal? ,e ,(cdr outcome)) e))
    (define passed (if (eq? test e) outcome '(value . #t)))
    (and (for/and ([_ 4]) (let-values ([(again _) (run test ENDLESS-TURNS)]) (equal? again passed)))
         (tells-apart? passed (mutant test ENDLESS-TURNS))))
  (define (simplest target mutant entry best-rank)
    (define (wanted? e)
      (define new (and (in-time?) (rank target mutant (try! corpus e (+ USUAL-TURNS (entry-turns entry))))))
      (and new (<= new best-rank)))
    (try! corpus (shrink (entry-expression entry) wanted?) SEED-TURNS #t))

  (define witnesses '())
  (define kills (make-hasheq))
  (define tried (make-hasheq))
  (define (find-witness target tries mutant)
    (define known
      (with-focus constants (for/list ([constant (in-list (constants-of (target-file target)))]
                                       #:when (<= (abs (- (car constant) (target-line target))) 4))
                              (cdr constant))))
    (define site (or (site-of target) (and (not (placement-of (target-number target))) (target-number target))))
    (define untried (drop-right (corpus-entries corpus) (hash-ref tried target 0)))
    (hash-set! tried target (corpus-count corpus))
    (let next ([queue (sort (filter (λ (entry) (reaches? target entry)) untried) < #:key entry-size)]
               [left tries] [best #f] [best-rank 9] [doubts 0])
      (cond [(or (zero? best-rank) (zero? left) (> doubts 4) (not (in-time?)))
             (define simpler (and best (simplest target mutant best best-rank)))
             (if (and simpler (checkable? simpler) (holds? mutant simpler)) simpler best)]
            [else
             (define entry (if (pair? queue)
                               (car queue)
                               (try! corpus (variation (entries-near corpus site) known) USUAL-TURNS)))
             (define new (rank target mutant entry))
             (define rest (if (pair? queue) (cdr queue) '()))
             (define cost (cond [(pair? queue) 0] [entry (entry-turns entry)] [else 1]))
             (define remaining (max 0 (- left cost (if (and new (>= new 2)) 20 0))))
             (cond [(not (and new (< new best-rank))) (next rest remaining best best-rank doubts)]
                   [(holds? mutant entry) (next rest remaining entry new doubts)]
                   [else (next rest remaining best best-rank (add1 doubts))])])))
  (define (kill! target tries)
    (with-mutant target
      (λ (mutant)
        (define (kills? entry) (and (memv (rank target mutant entry) '(0 1)) (holds? mutant entry)))
        (define witness (or (findf kills? witnesses) (find-witness target tries mutant)))
        (when witness
          (unless (memq witness witnesses) (set! witnesses (append witnesses (list witness))))
          (hash-update! kills witness (λ (old) (cons target old)) '()))
        witness)))

  (for ([call (in-list calls)] #:when (in-time?))
    (try! corpus call SEED-TURNS #t))
  (define left
    (for/fold ([left (let-values ([(quick slow) (partition site-of targets)]) (append quick slow))])
              ([tries (in-list passes)] #:break (null? left))
      (explore (* 2 tries))
      (filter (λ (target) (not (and (in-time?) (kill! target tries)))) left)))
  ;; A later witness may do for earlier mutants too.
  (for/list ([witness (in-list witnesses)])
    (define also
      (for/list ([target (in-list (remq* (append left (hash-ref kills witness)) targets))]
                 #:when (and (site-of target)
                             (eqv? 0 (with-mutant target (λ (mutant) (rank target mutant witness))))))
        target))
    (list (entry-expression witness) (entry-outcome witness)
          (sort (map target-number (append (hash-ref kills witness) also)) <))))
