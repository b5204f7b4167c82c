#lang racket/base
;; An engine is mutators and two selectors: all that fixes the numbering.

(require racket/list racket/string "library.rkt" "program.rkt" "tree.rkt")
(provide (struct-out mutator) engine? make-engine top-level-selectors expression-selectors ask-engine)

;; `variants` takes a node's syntax, and gives a sequence of what may stand in its place.
(struct mutator (name variants))

(struct engine (mutators selectors))

;; These are in the order of their enums in sxmut.h.
(define top-level-selectors '(all define-body define/contract-body any-define-body))
(define expression-selectors '(any untyped))

(define default-mutators "default,idioms")

(define (make-engine [mutators default-mutators] #:top-level [top-level 'all] #:expressions [expressions 'any])
  (define new
    (engine (cond [(list? mutators) mutators]
                  [(string-prefix? mutators "-") (list (string-append default-mutators "," mutators))]
                  [else (list mutators)])
            (list (index-of top-level-selectors top-level) (index-of expression-selectors expressions))))
  (ask-engine new (->program #'()) '(count)) ; An unknown name is refused here.
  new)

;; The library never calls Racket. It says which nodes mutators are shown, and each later request
;; brings it the variants of those nodes.
(define (setting-for e p)
  (define (setting rows-of)
    (written (append (engine-selectors e)
                     (for/list ([m (engine-mutators e)])
                       (if (mutator? m) (cons (mutator-name m) (rows-of m)) m)))))
  (define blank (setting (λ (m) '())))
  (cond
    [(ormap mutator? (engine-mutators e))
     (define codes (ask-about p blank '(shown)))
     (define nodes (for/list ([code codes]) (decode (program-tree p) code)))
     (define encode (make-encoder (program-tree p)))
     (setting (λ (m)
                (for*/list ([(node n) (in-indexed nodes)]
                            [variants (in-value (for/list ([new ((mutator-variants m) node)]) (encode new)))]
                            #:when (pair? variants))
                  (cons n variants))))]
    [else blank]))

;; engine program list -> list
(define (ask-engine e p question)
  (ask-about p (hash-ref! (program-settings p) e (λ () (setting-for e p))) question))
