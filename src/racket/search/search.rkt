#lang racket/base
;; Searches one host for witnesses: it explores the original, and then takes each mutant in turn.

(require racket/list "../worker/clock.rkt" "../worker/project.rkt" "../worker/schemata.rkt"
         "../worker/switch.rkt" "corpus.rkt" "expressions.rkt" "generate.rkt" "helper.rkt"
         "host.rkt" "outcome.rkt" "scope.rkt" "seeds.rkt" "target.rkt" "vary.rkt" "witness.rkt")
(provide find-witnesses)

(struct search
  (loader       ; as start-loader gives it
   names        ; (cons name file) for all that the project defines in its scope
   run          ; the runner of outcome.rkt
   stock
   corpus
   constants
   loaded-sites ; These ran as the project was loaded.
   deadline))

;; A test's own call may take so many of the scheduler's turns.
(define SEED-TURNS 4000)

;; A mutant that must be compiled gets one attempt, with so many tries.
(define COMPILED-TRIES 1500)

;; ---- Setting up

(define constants-by-file (make-hash))

;; path -> (listof (cons natural any))
(define (constants-of file)
  (hash-ref! constants-by-file file
             (λ () (with-handlers ([exn:fail? (λ (_) '())]) (constants-in (read-module file))))))

;; host (listof symbol) (listof expression) -> (listof symbol)
;; A check in a program may use what that exports, and the private names that its tests use already.
(define (public-names host names calls)
  (define-values (variables macros) (module->exports (host-path host)))
  (define allowed
    (append (symbols-in calls) (append-map (λ (phase) (map car (cdr phase))) (append variables macros))))
  (if (eq? (host-style host) 'teaching) names (filter (λ (name) (memq name allowed)) names)))

;; host (listof target) procedure real -> search
;; Its corpus starts with the host's own calls.
(define (start-search host targets loader deadline)
  (define program? (program-host? host))
  (define scope (enter-scope host program?))
  (define loaded-sites (take-reached-sites!))
  (define names (project-names scope))
  (define calls (calls-in (host-forms host) program? (map car names)))
  (define usable ; Setting a parameter would change what all later expressions give.
    (filter-not (λ (name) (parameter? (scope-find scope name)))
                (if program? (public-names host (map car names) calls) (map car names))))
  (define run (make-runner scope (map car names)))
  (define stock (make-stock scope (filter (λ (name) (scope-find scope name)) usable) usable))
  (define corpus (make-corpus run stock usable))
  (define constants
    (make-constants (map cdr (append-map constants-of (remove-duplicates (map target-file targets))))
                    (append (map cdr (constants-of (host-path host))) (texts-below (current-directory)))))
  (for ([call (in-list calls)] #:break (>= (now) deadline))
    (try! corpus call SEED-TURNS #t))
  (search loader names run stock corpus constants loaded-sites deadline))

;; ---- New expressions

;; search (listof entry) constants -> expression
(define (variation search entries constants)
  (define stock (search-stock search))
  (define entry (and (pair? entries) (positive? (below 10)) (pick-entry entries)))
  (define (varied e) (vary-expression e stock constants))
  (cond [(not entry) (fresh-call stock constants)]
        [(and (not (steps? (entry-expression entry)))
              (zero? (below (if (eq? (car (entry-outcome entry)) 'opaque) 2 15))))
         (extend-expression (entry-expression entry) (entry-outcome entry) stock constants)]
        [else (for/fold ([e (entry-expression entry)]) ([_ (choose 1 1 1 2 2 3 5)]) (varied e))]))

;; search natural -> void
;; Goes on for longer while it finds something new, but for at most a fifth of the time left.
(define (explore search tries)
  (define-values (corpus constants) (values (search-corpus search) (search-constants search)))
  (define end (+ (now) (/ (- (search-deadline search) (now)) 5)))
  (let next ([left tries])
    (define count (corpus-count corpus))
    (when (and (positive? left) (< (now) end))
      (try! corpus
            (if (zero? (below 3))
                (fresh-call (search-stock search) constants)
                (variation search (corpus-entries corpus) constants))
            USUAL-TURNS)
      (next (if (> (corpus-count corpus) count) (min tries (+ left 30)) (sub1 left))))))

;; search target -> ((listof entry) -> expression)
;; It starts from what comes near the mutant, and draws on the constants beside it.
(define (generator-for search target)
  (define corpus (search-corpus search))
  (define focus
    (for/list ([constant (in-list (constants-of (target-file target)))]
               #:when (<= (abs (- (car constant) (target-line target))) 4))
      (cdr constant)))
  (define constants (with-focus (search-constants search) focus))
  (define site (site-of search target))
  (define alike (if site '() (entries-with corpus focus (target-form target))))
  (λ (leads)
    (variation search
                   (cond [(and (pair? leads) (positive? (below 3))) leads]
                         [site (entries-near corpus site)]
                         [(and (pair? alike) (positive? (below 4))) alike]
                         [else (corpus-entries corpus)])
                   constants)))

;; ---- Mutants

;; search target -> (or/c natural #f)
;; A switch can be turned on in this process, unless its code has run already.
(define (site-of search target)
  (and (switched? target)
       (not (memv (placement-of (target-number target)) (search-loaded-sites search)))
       (placement-of (target-number target))))

;; procedure -> (expression natural -> outcome)
(define ((outcome-by run) e turns) (let-values ([(outcome _) (run e turns)]) outcome))

;; host -> (values procedure (-> void))
;; A mutant whose code runs as the project loads needs a process in which that has not yet happened.
;; This helper stays so. Given a target, it starts a copy that loads it; and it passes expressions on.
(define (start-loader host)
  (define-values (ask stop) (values #f void))
  (define (load target names)
    (if (put-mutant! target (file-text (target-file target)) '())
        (outcome-by (make-runner (enter-scope host (program-host? host)) names))
        (λ _ #f)))
  (define (serve request first second)
    (case request
      [(load) (stop) (set!-values (ask stop) (start-helper (λ () (load first second))))]
      [(run) (ask first second)]))
  (start-helper (λ () serve)))

;; search target (rival -> any) -> any
(define (with-rival search target use)
  (define site (site-of search target))
  (define (switched e turns)
    (switch-on! site (target-number target))
    (begin0 ((outcome-by (search-run search)) e turns) (switch-off! site)))
  (define (loaded e turns) (or ((search-loader search) 'run e turns) '(unfit . #f)))
  (unless site ((search-loader search) 'load target (map car (search-names search))))
  (use (rival (if site switched loaded) site)))

;; host (listof target) (listof target) (listof natural) real
;;   -> (listof (list expression outcome (listof natural)))
;; Gives witnesses with their outcomes and their mutants. It makes a pass over the mutants for each
;; number of tries, until the deadline. Only the `patient` ones get more than two.
(define (find-witnesses host targets patient passes deadline)
  (define-values (loader stop-loader) (start-loader host))
  (define search (start-search host targets loader deadline))
  (define-values (judge stop-judge) (start-helper (λ () (outcome-by (search-run search)))))
  (begin0 (parameterize ([current-judge judge]) (run-passes search targets patient passes))
          (stop-judge)
          (stop-loader)))

;; search (listof target) (listof target) (listof natural) -> list
(define (run-passes search targets patient passes)
  (define deadline (search-deadline search))
  (define corpus (search-corpus search))
  (define-values (witnesses kills tried) (values '() (make-hasheq) (make-hasheq)))
  (define (attempt! target tries rival)
    (define untried (drop-right (corpus-entries corpus) (hash-ref tried target 0)))
    (hash-set! tried target (corpus-count corpus))
    (define witness
      (or (findf (λ (entry) (kills? rival entry)) witnesses)
          (find-witness corpus rival untried (generator-for search target) tries deadline)))
    (when witness
      (unless (memq witness witnesses) (set! witnesses (append witnesses (list witness))))
      (hash-update! kills witness (λ (old) (cons target old)) '()))
    witness)
  (define (pass! targets tries)
    (explore search (* 2 tries))
    (for/list ([target (in-list targets)]
               #:unless (and (< (now) deadline)
                             (with-rival search target (λ (rival) (attempt! target tries rival)))))
      target))
  (define-values (switched compiled) (partition switched? targets))
  (for/fold ([left (sort switched < #:key (λ (target) (if (site-of search target) 0 1)))])
            ([tries (in-list passes)] [number (in-naturals)])
    (define due (if (< number 2) left (filter (λ (target) (memq target patient)) left)))
    (begin0 (if (null? due) due (pass! due tries))
            (when (and (= number 1) (pair? compiled))
              (pass! compiled COMPILED-TRIES))))
  ;; A later witness may do for earlier mutants too.
  (define quick (filter (λ (target) (site-of search target)) (append* (hash-values kills))))
  (for/list ([witness (in-list witnesses)])
    (define (also? target) (zero? (with-rival search target (λ (rival) (rank rival witness)))))
    (list (entry-expression witness) (entry-outcome witness)
          (map target-number (append (hash-ref kills witness) (filter also? quick))))))
