#lang racket/base
;; The state of switches and probes, which the project's code reads and writes as it runs.
;;
;; Each source has a vector of slots: one for each mutant, since a site is numbered by its first;
;; as many for regions; and one for each unit. Stored code knows only these numbers. Elsewhere a site
;; or a mutant has a number that is unique in the run, and the regions follow the sites.

(require racket/fixnum (only-in '#%unsafe unsafe-get-place-table) "setting.rkt")
(provide REACHED source-named region-slot unit-slot site-at region? mutant-on
         switch-on! switch-off! watch-region! reached? take-reached-sites! take-used-slots!
         unit-ran? on-reach on-region)

;; Any other state is the mutant that is on, plus 1.
(define-values (UNREACHED REACHED WATCHED) (values -1 0 1))

;; source natural -> natural
(define (region-slot source mutant) (+ (source-count source) mutant))
(define (unit-slot source unit) (+ (* 2 (source-count source)) unit))

(define by-name (for/hash ([source (in-list sources)]) (values (source-name source) source)))

;; bytes -> source
(define (source-named name) (hash-ref by-name name))

(define all-states
  (for/hasheq ([source (in-list sources)])
    (values source (make-fxvector (unit-slot source (length (source-units source))) UNREACHED))))

;; source natural -> natural
(define (site-at source slot)
  (+ (source-first source) slot
     (if (< slot (source-count source)) 0 (- mutant-count (source-count source)))))

;; natural -> boolean
(define (region? site) (>= site mutant-count))

(struct place (states slot first))

(define places (make-vector (* 2 mutant-count) #f))
(for* ([(source states) (in-hash all-states)] [slot (in-range (unit-slot source 0))])
  (vector-set! places (site-at source slot) (place states slot (source-first source))))

;; natural -> fixnum
(define (state-of site)
  (define at (vector-ref places site))
  (fxvector-ref (place-states at) (place-slot at)))

;; natural fixnum -> void
(define (set-state! site state)
  (define at (vector-ref places site))
  (fxvector-set! (place-states at) (place-slot at) state))

;; natural natural -> void
(define (switch-on! site mutant)
  (set-state! site (add1 (- mutant (place-first (vector-ref places site))))))

;; natural -> void
(define (switch-off! site) (set-state! site UNREACHED))

;; natural boolean -> void
(define (watch-region! region watched?) (set-state! region (if watched? WATCHED REACHED)))

;; natural -> boolean
(define (reached? site) (not (fx= (state-of site) UNREACHED)))

;; (box (natural -> any))
;; This hears of each site that is about to be reached, and may still turn a switch on.
(define on-reach (box void))

;; (box (natural (-> any) -> any))
;; A region that is watched hands its code to this.
(define on-region (box (λ (_ run) (run))))

(define reached '())

;; source -> (natural -> boolean)
;; The function that it gives notes that a slot is reached, and tells whether the original runs.
(define (reacher source)
  (define states (hash-ref all-states source))
  (λ (slot)
    (when (fx= (fxvector-ref states slot) UNREACHED)
      (define site (site-at source slot))
      ((unbox on-reach) site)
      (when (fx= (fxvector-ref states slot) UNREACHED)
        (fxvector-set! states slot REACHED)
        (set! reached (cons site reached))))
    (fx= (fxvector-ref states slot) REACHED)))

;; source natural -> (or/c natural #f)
;; Reaches the slot, and gives the mutant that is on there.
(define (mutant-on source slot)
  (and (not ((reacher source) slot)) (sub1 (fxvector-ref (hash-ref all-states source) slot))))

;; -> (listof natural)
;; The sites whose original has run since the last call. Regions are left out.
(define (take-reached-sites!)
  (define sites (sort reached <))
  (set! reached '())
  (for*/list ([site (in-list sites)] #:when (fx= (state-of site) REACHED)
              [_ (in-value (switch-off! site))] #:unless (region? site))
    site))

;; -> (listof (cons bytes natural))
;; Every slot whose code has run since the last call, with its source's name.
(define (take-used-slots!)
  (set! reached '())
  (for*/list ([(source states) (in-hash all-states)]
              [slot (in-range (fxvector-length states))]
              #:when (fx= (fxvector-ref states slot) REACHED))
    (fxvector-set! states slot UNREACHED)
    (cons (source-name source) slot)))

;; source natural -> boolean
(define (unit-ran? source unit)
  (fx= (fxvector-ref (hash-ref all-states source) (unit-slot source unit)) REACHED))

;; The project's code finds its slots here, so it needs no import, in any namespace or phase.
(hash-set! (unsafe-get-place-table) 'sxmut-slots
           (λ (name)
             (define source (source-named name))
             (values (hash-ref all-states source) (reacher source)
                     (λ (slot run) ((unbox on-region) (site-at source slot) run)))))
