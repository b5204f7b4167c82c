#lang racket/base
;; Where the build has put each mutant's switch, and which units have probes.

(require "project.rkt" "schemata.rkt" "setting.rkt" "slots.rkt")
(provide note-findings! forget-readers! placement-of region-of macro-of users-of screened-regions
         compile-time? mutants-at broken-build trace-of)

;; mutant -> its site if it is switched, its error's message if it cannot compile, or else #f
(define placements (make-hasheqv))

;; mutant -> (list kind region quiet?) for the form around it that is watched
(define regions (make-hasheqv))

;; a macro's region -> the files whose compiling has used it
(define users (make-hasheqv))

;; source -> its slots whose code has run for a macro, which no switch can change afterwards
(define compile-time-slots (make-hasheq))

;; source -> the compiled code that has probes, and its units that do
(define probes (make-hasheq))

;; The name of a file that did not build with all its switches, and why; or #f.
(define broken-build (box #f))

(define compile-time-sites (make-hasheqv))

;; source natural -> void
(define (note-compile-time! source slot)
  (hash-update! compile-time-slots source (λ (slots) (hash-set slots slot #t)) (hasheqv))
  (when (< slot (source-count source))
    (hash-set! compile-time-sites (site-at source slot) #t)))

;; path findings (listof (cons bytes natural)) -> void
;; A macro's mutant has an outcome at each use, and is switched only if all are.
(define (note-findings! file findings used)
  (define own (source-at file))
  (for ([outcome (in-list (findings-outcomes findings))])
    (define source (source-named (outcome-name outcome)))
    (define result (outcome-result outcome))
    (hash-update! placements (+ (source-first source) (outcome-mutant outcome))
                  (λ (earlier)
                    (cond [(not (exact-integer? earlier)) earlier]
                          [(exact-integer? result) (site-at source result)]
                          [else result]))
                  0))
  (for* ([region (in-list (findings-regions findings))] [mutant (in-list (cddr region))])
    (hash-set! regions (+ (source-first own) (car mutant))
               (list (car region) (site-at own (cadr region)) (cdr mutant))))
  (for ([entry (in-list used)])
    (define-values (source slot) (values (source-named (car entry)) (cdr entry)))
    (note-compile-time! source slot)
    (when (< slot (unit-slot source 0))
      (hash-update! users (site-at source slot) (λ (others) (cons file others)) '())))
  (when own
    (hash-set! probes own (cons (code-of file) (findings-probed findings))))
  (when (findings-trouble findings)
    (set-box! broken-build (format "~a (~a)" (project-name file) (findings-trouble findings)))))

;; -> void
;; A reader starts only once, so no single module shows all that it runs.
(define (forget-readers!)
  (for* ([source (in-list (filter values (map source-at (files-used-by-readers))))]
         [slot (in-range (unit-slot source (length (source-units source))))])
    (note-compile-time! source slot)))

;; natural -> boolean
(define (compile-time? mutant) (hash-ref compile-time-sites (hash-ref placements mutant #f) #f))

;; natural -> (or/c natural string #f)
(define (placement-of mutant) (and (not (compile-time? mutant)) (hash-ref placements mutant #f)))

;; symbol -> (natural -> (or/c natural #f))
(define ((watched kind) mutant)
  (define found (hash-ref regions mutant #f))
  (and found (eq? (car found) kind) (cadr found)))

(define region-of (watched 'region))
(define macro-of (watched 'macro))

;; natural -> (listof path)
(define (users-of macro) (hash-ref users macro '()))

;; -> (hash natural (listof natural))
;; Gives each region's mutants that are switched and have no effect.
(define (screened-regions)
  (for/fold ([found (hasheqv)]) ([(mutant region) (in-hash regions)]
                                 #:when (and (caddr region) (exact-integer? (placement-of mutant))))
    (hash-update found (cadr region) (λ (others) (cons mutant others)) '())))

;; -> (hash natural natural)
;; Counts the mutants at each site.
(define (mutants-at)
  (for/fold ([counts (hasheqv)]) ([site (in-hash-values placements)])
    (hash-update counts site add1 0)))

;; (listof path) -> (listof (cons bytes string))
;; Tells which units of these files have not run, as a `trace` of src/results/results.h does.
(define (trace-of files)
  (for*/list ([file (in-list files)] [source (in-value (source-at file))] #:when source)
    (define known (hash-ref probes source #f))
    (define compile-time (hash-ref compile-time-slots source (hasheqv)))
    (define idle (make-string (length (source-units source)) #\0))
    (for ([unit (in-list (if (and known (eq? (car known) (code-of file))) (cdr known) '()))]
          #:unless (unit-ran? source unit)
          #:unless (hash-ref compile-time (unit-slot source unit) #f))
      (string-set! idle unit #\1))
    (cons (source-name source) idle)))
