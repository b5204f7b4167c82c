#lang racket/base
;; The macros for a switch, a region and a watched macro. The first two give code with markers, which
;; is valid as it stands and runs the original. instrument.rkt puts tests of the slots in their place.

(require (only-in '#%unsafe unsafe-get-place-table) "names.rkt" "slots.rkt")
(provide own-code switch-form region-form watched-macro-form call-with-switches
         (struct-out marker) marker-of slots-quoted-in)

;; The state is `original`, `region` for the function that watches one, or the mutant that is on.
(struct marker (name slot state) #:prefab)

(define PREFIX "sxmut-marker ")

;; bytes natural (or/c symbol natural) -> syntax
;; Typed Racket takes this for any boolean.
(define (marker-code name slot state)
  (define symbol (string->symbol (format "~a~s" PREFIX (marker name slot state))))
  #`(#%plain-app symbol-interned? '#,symbol))

;; any -> (or/c marker #f)
(define (marker-of datum)
  (define text (and (symbol? datum) (symbol->string datum)))
  (and text (regexp-match? #rx"^sxmut-marker #s" text)
       (read (open-input-string (substring text (string-length PREFIX))))))

;; syntax list -> syntax
;; The form's own symbols are those of names.rkt.
(define (own-code place items)
  (datum->syntax place (syntax-e (datum->syntax own-context items)) place))

;; symbol -> list
;; This is an expression for the phase of macros.
(define (from-table key) `(sxmut-call sxmut-hash-ref (sxmut-call sxmut-table) (sxmut-quote ,key)))

;; syntax symbol list -> syntax
;; `#%expression` refuses whatever another macro may add to it.
(define (macro-use place key operands)
  (own-code place `(sxmut-expression
                    (sxmut-let-syntax ([(sxmut-macro) ,(from-table key)]) ()
                      (sxmut-expression (sxmut-macro ,@operands))))))

;; syntax bytes natural syntax (listof (cons natural syntax)) -> syntax
(define (switch-form place name slot original choices)
  (macro-use place 'sxmut-switch
             (list* (apply vector name slot (map car choices)) original (map cdr choices))))

;; syntax -> (listof natural)
;; Finds the header of a switch in a datum, or those in a text.
(define (slots-quoted-in form)
  (define datum (syntax-e form))
  (cond [(string? datum)
         (map string->number
              (regexp-match* #rx"sxmut-macro #[(].*? ([0-9]+) [0-9]" datum #:match-select cadr))]
        [else (syntax-case form ()
                [#(name slot _ ...) (bytes? (syntax-e #'name)) (list (syntax-e #'slot))]
                [_ '()])]))

;; syntax bytes natural syntax -> syntax
(define (region-form place name slot code)
  (macro-use place 'sxmut-region (list (vector name slot) code)))

;; syntax bytes natural -> syntax
;; Makes the macro that a form of the module defines reach a slot whenever it is used.
(define (watched-macro-form definition name slot)
  (define wrapper (string->symbol (format "sxmut-macro-~a" slot)))
  (own-code definition
            `(sxmut-begin (sxmut-define-syntaxes (,wrapper) ,(from-table 'sxmut-definition))
                          (,wrapper ,(vector name slot) ,definition))))

;; ---- Expanding

(define current-report (make-parameter #f))

;; While an alternative is expanded, no other mutant can be on. This is (NAME SLOT MUTANT) then.
(define current-alternative (make-parameter #f))

;; (bytes natural (listof (cons natural (or/c exn #f))) -> any) (-> any) -> any
;; `report` hears of each use of a switch: its source, its slot, and each mutant with its error.
(define (call-with-switches report thunk)
  (parameterize ([current-report report] [current-alternative #f]) (thunk)))

;; A mutant may make a macro expand without end. Each alternative gets this much processor time.
(define MOST-MILLISECONDS 2000)

;; (-> any) -> any
;; Breaks off the work when its time is up. Loading a module is not broken off.
(define (within-limit work)
  (define worker (current-thread))
  (define end (+ (current-process-milliseconds) MOST-MILLISECONDS))
  (define watcher
    (thread (λ ()
              (let wait () (sleep 0.1) (when (< (current-process-milliseconds) end) (wait)))
              (break-thread worker))))
  (dynamic-wind void (λ () (parameterize-break #t (work))) (λ () (kill-thread watcher))))

;; bytes natural syntax (listof (cons natural syntax)) -> syntax
;; Each alternative is expanded on its own, so that one that is no Racket does not break the build.
(define (switch-code name slot original choices)
  (define outcomes
    (for/list ([choice (in-list choices)])
      (with-handlers ([exn? (λ (error) (cons (car choice) error))])
        (define-values (_ expanded)
          (parameterize ([current-alternative (list name slot (car choice))])
            (within-limit (λ () (syntax-local-expand-expression (cdr choice) #t)))))
        (cons (car choice) expanded))))
  (define sound (filter (λ (outcome) (syntax? (cdr outcome))) outcomes))
  ((current-report) name slot (for/list ([outcome (in-list outcomes)])
                                (cons (car outcome) (and (exn? (cdr outcome)) (cdr outcome)))))
  (if (null? sound)
      #`(begin #,(marker-code name slot 'original) #,original)
      #`(if #,(marker-code name slot 'original)
            #,original
            #,(for/fold ([others (cdar sound)]) ([choice (in-list (cdr sound))])
                #`(if #,(marker-code name slot (car choice)) #,(cdr choice) #,others)))))

;; syntax -> syntax
;; A test may expand a macro's switch as it runs, and gets the mutant that is on then.
(define (expand-switch use)
  (define parts (cdr (syntax->list use)))
  (define header (vector->list (syntax->datum (car parts))))
  (define-values (name slot original) (values (car header) (cadr header) (cadr parts)))
  (define choices (map cons (cddr header) (cddr parts)))
  (define (chosen mutant) (cond [(assv mutant choices) => cdr] [else original]))
  (define around (current-alternative))
  (cond [around (chosen (and (equal? (car around) name) (eqv? (cadr around) slot) (caddr around)))]
        [(current-report) (switch-code name slot original choices)]
        [else (chosen (mutant-on (source-named name) slot))]))

;; syntax -> syntax
(define (expand-region use)
  (syntax-case use ()
    [(_ #(name slot) code)
     (let ([marker-for (λ (state) (marker-code (syntax-e #'name) (syntax-e #'slot) state))])
       #`(let-values ([(run) (#%plain-lambda () code)])
           (if #,(marker-for 'original)
               (#%plain-app run)
               (#%plain-app #,(marker-for 'region) 'slot run))))]))

;; syntax -> syntax
;; Only a definition that is reported counts as watched.
(define (expand-definition use)
  (syntax-case use ()
    [(_ #(name slot) form)
     (let ([definition (local-expand #'form (syntax-local-context) (list #'define-syntaxes #'begin))])
       (syntax-case definition (define-syntaxes)
         [(define-syntaxes (macro) transformer)
          (let ([watched `(sxmut-call ,(from-table 'sxmut-watch) (sxmut-quote ,#'name)
                                      (sxmut-quote ,#'slot) ,#'transformer)])
            ((current-report) (syntax-e #'name) (syntax-e #'slot) '())
            (datum->syntax definition
                           (list (car (syntax-e definition)) #'(macro)
                                 (own-code #'transformer watched))
                           definition definition))]
         [_ definition]))]))

;; bytes natural (syntax -> syntax) -> (syntax -> syntax)
(define ((watch-macro name slot transformer) use)
  (mutant-on (source-named name) slot)
  (transformer use))

(hash-set*! (unsafe-get-place-table) 'sxmut-switch expand-switch 'sxmut-region expand-region
            'sxmut-definition expand-definition 'sxmut-watch watch-macro)
