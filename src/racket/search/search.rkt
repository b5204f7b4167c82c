#lang racket/base
;; Sets up the search of one host: its corpus, and the processes in which expressions run.

(require racket/list "../worker/clock.rkt" "../worker/slots.rkt"
         "constants.rkt" "corpus.rkt" "expressions.rkt" "helper.rkt" "host.rkt" "limits.rkt"
         "literals.rkt" "outcome.rkt" "scope.rkt" "seeds.rkt" "stock.rkt" "target.rkt"
         "witness.rkt")
(provide with-search search-stock search-corpus search-constants search-deadline site-of rival-for)

(struct search
  (loader       ; as start-loader gives it
   names        ; all that the project defines in the host's scope
   run          ; the runner of outcome.rkt
   stock
   corpus
   constants
   loaded-sites ; These ran as the project was loaded.
   deadline))

;; A test's own call may take so many of the scheduler's turns.
(define SEED-TURNS 4000)

;; ---- The original

;; host (listof symbol) (listof expression) -> (listof symbol)
;; A check in a program may use what that exports, and the private names that its tests use already.
(define (public-names host names calls)
  (define-values (variables macros) (module->exports (host-path host)))
  (define exported (append-map (λ (phase) (map car (cdr phase))) (append variables macros)))
  (define allowed (append (symbols-in calls) exported))
  (filter (λ (name) (memq name allowed)) names))

;; host scope (listof symbol) (listof expression) -> (listof symbol)
;; Setting a parameter would change what all later expressions give.
(define (usable-names host scope names calls)
  (filter-not (λ (name) (parameter? (scope-find scope name)))
              (if (and (program-host? host) (not (teaching-host? host)))
                  (public-names host names calls)
                  names)))

;; host (listof target) -> constants
(define (constants-for host targets)
  (define (in-files files) (map cdr (append-map literals-of files)))
  (make-constants (in-files (remove-duplicates (map target-file targets)))
                  (append (in-files (list (host-path host))) (texts-below (current-directory)))))

;; host (listof target) procedure bytes real -> (values search (listof expression))
;; Also gives the host's own calls.
(define (start-search host targets loader effect-filter deadline)
  (define scope (enter-scope host))
  (define loaded-sites (take-reached-sites!))
  (define names (project-names scope))
  (define calls (calls-in (host-forms host) (program-host? host) names))
  (define usable (usable-names host scope names calls))
  (define run (make-runner scope names effect-filter))
  (define stock (make-stock scope usable))
  (define corpus (make-corpus run stock usable))
  (values (search loader names run stock corpus (constants-for host targets) loaded-sites deadline)
          calls))

;; procedure -> (expression natural -> outcome)
(define ((outcome-by run) e turns) (let-values ([(outcome _) (run e turns)]) outcome))

;; procedure -> (expression natural outcome -> boolean)
;; The function tells whether an expression has the outcome each time. One that draws random numbers
;; needs far more tries, as it may go another way only rarely.
(define ((judge-by run) e turns outcome)
  (define-values (TRIES RANDOM-TRIES) (values 12 3000))
  (define (state) (pseudo-random-generator->vector (current-pseudo-random-generator)))
  (define (repeats? count) (for/and ([_ count]) (equal? ((outcome-by run) e turns) outcome)))
  (define before (state))
  (and (repeats? TRIES) (or (equal? (state) before) (repeats? RANDOM-TRIES))))

;; host (listof target) bytes real (search -> any) -> void
;; The helpers start before any call runs, as a process that has used futures cannot fork safely.
(define (with-search host targets effect-filter deadline use)
  (define-values (loader stop-loader) (start-loader host effect-filter))
  (define-values (search calls) (start-search host targets loader effect-filter deadline))
  (define-values (judge stop-judge) (start-helper (λ () (judge-by (search-run search)))))
  (for ([call (in-list calls)] #:break (>= (now) deadline))
    (try! (search-corpus search) call SEED-TURNS #t))
  (parameterize ([current-judge judge]) (use search))
  (stop-judge)
  (stop-loader))

;; ---- Mutants

;; host target (listof symbol) bytes -> (expression natural -> (or/c outcome #f))
(define (load-mutant host target names effect-filter)
  (define MOST-SECONDS 15)
  (end-after! MOST-SECONDS)
  (begin0 (with-handlers ([exn:fail? (λ (_) (λ _ #f))])
            (if (put-mutant! target)
                (outcome-by (make-runner (enter-scope host) names effect-filter))
                (λ _ #f)))
          (end-after! 0)))

;; host bytes -> (values procedure (-> void))
;; A mutant whose code runs as the project loads needs a process in which that has not yet happened.
;; This helper stays so. Given a target, it starts a copy that loads it; and it passes expressions
;; on to that.
(define (start-loader host effect-filter)
  (define-values (ask stop) (values #f void))
  (define (load! target names)
    (stop)
    (set!-values (ask stop) (start-helper (λ () (load-mutant host target names effect-filter)))))
  (define (serve request . operands) (apply (if (eq? request 'load) load! ask) operands))
  (start-helper (λ () serve)))

;; search target -> (or/c natural #f)
;; A switch can be turned on in this process, unless its code has run already.
(define (site-of search target)
  (define site (target-site target))
  (and (not (memv site (search-loaded-sites search))) site))

;; search target -> rival
;; One without a site serves until the next such is made.
(define (rival-for search target)
  (define site (site-of search target))
  (define (switched e turns)
    (switch-on! site (target-number target))
    (begin0 ((outcome-by (search-run search)) e turns) (switch-off! site)))
  (define (loaded e turns) (or ((search-loader search) 'run e turns) UNFIT))
  (unless site ((search-loader search) 'load target (search-names search)))
  (rival (if site switched loaded) site))
