#lang racket/base
;; Compares the value that a region has under a mutant with the one that the original gives.

(require "slots.rkt")
(provide start-comparing)

;; any -> boolean
;; Whether `equal?` says all about it, and runs none of the program's code.
(define (plain? value)
  (define parts 0)
  (let walk ([value value])
    (set! parts (add1 parts))
    (cond [(or (> parts 100000) (impersonator? value)) #f]
          [(pair? value) (and (walk (car value)) (walk (cdr value)))]
          [(vector? value) (for/and ([item (in-vector value)]) (walk item))]
          [else (or (number? value) (string? value) (symbol? value) (boolean? value) (char? value)
                    (null? value) (void? value) (bytes? value) (keyword? value))])))

;; (-> any) -> (or/c list box)
;; Gives the values, or the error in a box.
(define (outcome-of run) (with-handlers ([exn:fail? box]) (call-with-values run list)))

;; (or/c list box) (or/c list box) -> (or/c 'same 'differs 'incomparable)
(define (compare these those)
  (cond [(or (box? these) (box? those)) (if (and (box? these) (box? those)) 'same 'differs)]
        [(and (plain? these) (plain? those)) (if (equal? these those) 'same 'differs)]
        [(and (= (length these) (length those)) (andmap eq? these those)
              (not (ormap procedure? these)))
         'same]
        [else 'incomparable]))

;; natural natural natural -> (-> (or/c 'same 'differs 'incomparable #f))
;; Turns the switch on. The function that it gives tells what was found since its last call, or #f if
;; the region has not run.
(define (start-comparing site mutant region)
  (define finding #f)
  (switch-on! site mutant)
  (watch-region! region #t)
  (set-box! on-region
            (λ (_ run)
              (watch-region! region #f) ; Of a recursion, only the outermost call counts.
              (switch-off! site)
              (define original (outcome-of run))
              (switch-on! site mutant)
              (define mutated (outcome-of run))
              (define found (compare original mutated))
              (unless (and finding (eq? found 'same)) (set! finding found))
              (watch-region! region (not (eq? found 'differs)))
              (if (box? mutated) (raise (unbox mutated)) (apply values mutated))))
  (λ ()
    (watch-region! region #t)
    (begin0 finding (set! finding #f))))
