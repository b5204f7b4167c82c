#lang racket/base
;; Finishes an expanded module: its markers become tests of slots, and its units get probes.

(require (only-in '#%unsafe unsafe-get-place-table unsafe-fxvector-ref unsafe-fxvector-set!)
         "expanded.rkt" "setting.rkt" "sites.rkt" "slots.rkt" "switch.rkt")
(provide instrument (struct-out instrumented))

(struct instrumented
  (module
   markers    ; marker -> how often it was found
   quoted     ; the slots of the switches that a macro has made data or text of
   probed     ; the units whose probes tell whether they have run
   exposed?)) ; whether a function's body is also part of something else, such as a macro

;; The variables through which a module's code uses one source's slots.
(struct link (states reach on-region))

;; -> link
;; No other module uses them, so they are named as those that the expander lifts.
(define (make-link)
  (define (variable) ((make-syntax-introducer) (datum->syntax #f 'lifted/sxmut)))
  (link (variable) (variable) (variable)))

;; bytes link -> syntax
(define (link-definition name link)
  #`(define-values (#,(link-states link) #,(link-reach link) #,(link-on-region link))
      (#%plain-app (#%plain-app hash-ref (#%plain-app unsafe-get-place-table) 'sxmut-slots) '#,name)))

;; marker link -> syntax
(define (marker-test marker link)
  (define-values (slot state) (values (marker-slot marker) (marker-state marker)))
  (define (holds value)
    #`(#%plain-app eq? (#%plain-app unsafe-fxvector-ref #,(link-states link) '#,slot) '#,value))
  (case state
    [(original) #`(if #,(holds REACHED) '#t (#%plain-app #,(link-reach link) '#,slot))]
    [(region) (link-on-region link)]
    [else (holds (add1 state))]))

;; syntax -> (or/c marker #f)
(define (marker-in form)
  (syntax-case form ()
    [(_ _ (_ datum)) (eq? (core-form form) '#%app) (marker-of (syntax-e #'datum))]
    [_ #f]))

;; syntax -> any
(define (must-stay? form)
  (and (eq? (core-form form) '#%declare) (memq '#:cross-phase-persistent (syntax->datum form))))

;; syntax source -> instrumented
(define (instrument module source)
  (define body? (for/vector ([unit (in-list (source-units source))]) (caddr unit)))
  (define-values (markers probed unfit) (values (make-hash) (make-hasheqv) (make-hasheqv)))
  (define-values (exposed? quoted) (values #f '()))
  (define (unfit! form)
    (for ([unit (in-list (marks-of form UNIT))])
      (hash-set! unfit unit #t)))
  (define (module-body forms)
    (define links (make-hash))
    (define (link-for name) (hash-ref! links name make-link))
    (define (probes units)
      (for/list ([unit (in-list units)])
        (hash-set! probed unit #t)
        #`(#%plain-app unsafe-fxvector-set! #,(link-states (link-for (source-name source)))
                       '#,(unit-slot source unit) '#,REACHED)))
    (define entered '()) ; These bodies have their probes at the start of the function in hand.
    (define (function-body forms [change expression])
      (define outer entered)
      (set! entered '())
      (define changed (map change forms))
      (begin0 (append (probes entered) changed) (set! entered outer)))
    (define (expression form)
      (define marker (marker-in form))
      (define units (marks-of form UNIT))
      (define (own? part) (and (eq? (core-form form) 'quote) (equal? (marks-of part UNIT) units)))
      (define changed
        (cond [marker (hash-update! markers marker add1 0)
                      (marker-test marker (link-for (marker-name marker)))]
              [else (map-expression form expression function-body
                                    (λ (part)
                                      (when (eq? (core-form form) 'quote)
                                        (set! quoted (append (slots-quoted-in part) quoted)))
                                      (unless (own? part) (unfit! part))))]))
      (define checks (filter (λ (unit) (not (vector-ref body? unit))) units))
      (set! entered (append (remv* (append checks entered) units) entered))
      (if (null? checks) changed #`(begin #,@(probes checks) #,changed)))
    (define (module-form form)
      (when (eq? (core-form form) 'define-values)
        (set! entered (marks-of form UNIT)))
      (map-module-form form expression (λ (submodule) (map-module module-body submodule))
                       (λ (part)
                         (unfit! part)
                         (when (ormap (λ (unit) (vector-ref body? unit)) (marks-of part UNIT))
                           (set! exposed? #t)))))
    (define changed
      (if (ormap must-stay? forms)
          forms
          (apply append (map (λ (form) (function-body (list form) module-form)) forms))))
    (append (hash-map links link-definition #t) changed))
  (define changed (map-module module-body module))
  (instrumented changed markers quoted (remv* (hash-keys unfit) (hash-keys probed)) exposed?))
