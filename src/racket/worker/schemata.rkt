#lang racket/base
;; Compiles one module with its switches and probes, less the mutants that would break the build.

(require "instrument.rkt" "observe.rkt" "project.rkt" "setting.rkt" "sites.rkt" "slots.rkt"
         "switch.rkt")
(provide (struct-out findings) (struct-out outcome) compile-with-switches compile-with-insertion
         compile-changed first-line)

;; What became of a mutant in one module. `result` is its slot if it is switched there, a message if
;; it cannot compile, and #f if it must be compiled on its own.
(struct outcome (name mutant result) #:prefab)

;; What the build of one module has shown.
(struct findings
  (outcomes
   regions  ; each is (KIND SLOT (MUTANT . QUIET?) ...), as in sites.rkt
   probed   ; the units that have probes
   exposed? ; whether other modules' code may depend on more than its interface
   trouble) ; why it did not build with all its switches, or #f
  #:prefab)

;; Past this many builds of one file, its remaining mutants are left to be compiled one by one.
(define MOST-BUILDS 12)

;; (or/c exn string) -> string
(define (first-line error)
  (car (regexp-match #rx"^[^\n]*" (if (exn? error) (exn-message error) error))))

;; site -> (listof natural)
(define (mutants-of site) (map alternative-mutant (site-alternatives site)))

;; (listof site) (listof natural) -> (listof site)
;; A site that loses all its mutants goes too.
(define (keeping sites mutants)
  (define wanted (for/hasheqv ([mutant (in-list mutants)]) (values mutant #t)))
  (for*/list ([old (in-list sites)]
              [kept (in-value (filter (λ (choice) (hash-ref wanted (alternative-mutant choice) #f))
                                      (site-alternatives old)))]
              #:when (pair? kept))
    (struct-copy site old [alternatives kept])))

;; (listof site) exn -> (listof natural)
;; The mutants whose own code a syntax error points to. Where the table is not sure of a site, an
;; error at its place is the switch's.
(define (blamed-by sites error)
  (define places (if (exn:fail:syntax? error) (exn:fail:syntax-exprs error) '()))
  (define ((holds? form) place)
    (and (equal? (syntax-source form) (syntax-source place))
         (syntax-position place)
         (<= 0 (- (syntax-position place) (syntax-position form)) (sub1 (syntax-span form)))))
  (for*/list ([site (in-list sites)]
              [choice (in-list (site-alternatives site))]
              #:when (or (ormap (holds? (alternative-form choice)) places)
                         (and (not (eq? (site-kind site) 'known))
                              (member (site-place site) (map place-of places)))))
    (alternative-mutant choice)))

;; source (listof site) (hash pair list) instrumented -> (listof outcome)
;; `uses` has the reports of each switch. One that a macro has expanded and then dropped, or has moved
;; to compile time, is not found again. Typed Racket would not check a macro's mutant as if alone.
(define (outcomes-of source sites uses code)
  (define known (for/hasheqv ([site (in-list sites)] #:when (eq? (site-kind site) 'known))
                  (values (site-number site) #t)))
  (for*/list ([(key reports) (in-hash uses)]
              [report (in-list reports)]
              [choice (in-list report)])
    (define-values (name slot error) (values (car key) (cdr key) (cdr choice)))
    (define found (hash-ref (instrumented-markers code) (marker name slot 'original) 0))
    (outcome name (car choice)
             (if (and (equal? name (source-name source)) (hash-ref known slot #f))
                 (if error
                     (and (exn:fail:syntax? error) (exn-message error))
                     (and (positive? found) slot))
                 (and (not error) (not (source-typed? source)) (>= found (length reports))
                      (not (memv slot (instrumented-quoted code)))
                      slot)))))

;; A module that is expanded, with the outcomes of its switches, and the regions that are in place.
(struct attempt (instrumented outcomes regions))

;; path syntax source (listof site) (listof site) -> attempt
(define (expand-with file module source sites regions)
  (define uses (make-hash))
  (define (report name slot choices)
    (hash-update! uses (cons name slot) (λ (earlier) (cons choices earlier)) '()))
  (define expanded
    (call-with-switches report
                        (λ () (expand-module file (insert-switches module source sites regions)))))
  (define done (instrument expanded source))
  (define (in-place? region)
    (define name (source-name source))
    (define slot (region-slot source (site-number region)))
    (or (hash-ref uses (cons name slot) #f)
        (hash-ref (instrumented-markers done) (marker name slot 'original) #f)))
  (attempt done (outcomes-of source sites uses done) (filter in-place? regions)))

;; (-> attempt) -> (or/c attempt (listof exn))
;; Typed Racket shows each error, and then raises a summary.
(define (attempt-or-errors try)
  (define errors '())
  (with-handlers ([exn:fail? (λ (error) (reverse (cons error errors)))])
    (parameterize ([error-display-handler (λ (_ error) (set! errors (cons error errors)))])
      (try))))

;; (listof natural) ((listof natural) -> any) -> (listof natural)
;; The mutants that build, of some that together do not.
(define (bisect mutants builds?)
  (define builds 0)
  (let halve ([mutants mutants])
    (define back (list-tail mutants (quotient (length mutants) 2)))
    (define (buildable part)
      (set! builds (add1 builds))
      (cond [(> builds MOST-BUILDS) '()] [(builds? part) part] [else (halve part)]))
    (if (eq? back mutants) '() (append (buildable (remv* back mutants)) (buildable back)))))

;; path syntax source (listof site) (listof site) (or/c string #f)
;;   -> (values compiled-expression findings)
(define (build file module source sites regions trouble)
  (define (try mutants)
    (attempt-or-errors (λ () (expand-with file module source (keeping sites mutants) regions))))
  ;; Each typed alternative is a whole body, checked against a declared type: its errors are its own.
  (define (blame error mutants)
    (for/list ([mutant (in-list (blamed-by (keeping sites mutants) error))])
      (outcome (source-name source) mutant (and (source-typed? source) (exn-message error)))))
  (define (finish done blamed trouble)
    (define code (attempt-instrumented done))
    (values (compile-module file (instrumented-module code))
            (findings (append blamed (attempt-outcomes done))
                      (for/list ([region (in-list (attempt-regions done))])
                        (list* (site-kind region) (region-slot source (site-number region))
                               (for/list ([choice (in-list (site-alternatives region))])
                                 (cons (alternative-mutant choice)
                                       (syntax-e (alternative-form choice))))))
                      (instrumented-probed code)
                      (or (instrumented-exposed? code)
                          (for/or ([site (in-list (append sites regions))])
                            (and (memq (site-kind site) '(template macro)) #t)))
                      trouble)))
  (let retry ([mutants (apply append (map mutants-of sites))] [blamed '()] [trouble trouble])
    (define done (try mutants))
    (define culprits
      (if (list? done) (apply append (map (λ (error) (blame error mutants)) done)) '()))
    (cond [(attempt? done) (finish done blamed trouble)]
          [(pair? culprits)
           (retry (remv* (map outcome-mutant culprits) mutants) (append blamed culprits) trouble)]
          [else (define plain (expand-with file module source '() '())) ; raises if none is at fault
                (define rest (bisect mutants (λ (part) (attempt? (try part)))))
                (if (or (null? rest) (equal? rest mutants))
                    (finish plain blamed (first-line (car done)))
                    (retry rest blamed (first-line (car done))))])))

;; path source -> (values syntax (listof site) (listof site) (or/c string #f))
(define (read-sites file source)
  (define (plain trouble) (values (read-module file) '() '() trouble))
  (if (source-switches source)
      (with-handlers ([exn:fail? (λ (error) (plain (first-line error)))])
        (define-values (module sites regions)
          (take-sites (read-module file (bytes->path (source-switches source)))))
        (values module sites regions #f))
      (plain #f)))

;; path syntax (listof site) -> (listof site)
(define (settled file module sites)
  (define (expand marked) (call-with-switches #f (λ () (expand-module file marked))))
  (settle-sites module sites expand))

;; path -> (values compiled-expression findings)
(define (compile-with-switches file)
  (define source (or (source-at file) (unread-source file)))
  (define-values (module sites regions trouble) (read-sites file source))
  (build file module source (settled file module sites) regions trouble))

;; path -> source
(define (unread-source file) (source (project-name file) #f #f 0 0 #f '()))

;; path bytes real (listof natural) -> (values compiled-expression findings)
;; Compiles a text that has gained something at this position, between its sites. Only these of its
;; own mutants get a switch.
(define (compile-with-insertion file text position mutants)
  (define old (or (source-at file) (unread-source file)))
  (define-values (before sites _ __) (read-sites file old))
  (define old-span (syntax-span (read-module file)))
  (define kept (keeping (settled file before sites) mutants))
  (replace-text! file text)
  (define module (read-module file))
  (define (moved old)
    (define growth (if (< (site-position old) position) 0 (- (syntax-span module) old-span)))
    (struct-copy site old [position (+ (site-position old) growth)]))
  (build file module (struct-copy source old [units '()]) (map moved kept) '() #f))

;; path (syntax -> syntax) (listof integer) -> (values compiled-expression findings)
;; Likewise for a change to the module's syntax that keeps the positions of its sites.
(define (compile-changed file change mutants)
  (define old (or (source-at file) (unread-source file)))
  (define-values (before sites _ __) (read-sites file old))
  (define module (change before))
  (build file module (struct-copy source old [units '()])
         (settled file module (keeping sites mutants)) '() #f))
