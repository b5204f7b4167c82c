#lang racket/base
;; Makes new calls of the functions that a host can see.

(require racket/list "chance.rkt" "constants.rkt" "expressions.rkt" "interpret.rkt" "scope.rkt"
         "stock.rkt")
(provide signature-of some-operand fresh-call extend-expression)

;; ---- What a function takes

;; stock symbol -> (values (listof natural) list list)
;; Gives the numbers of operands that the function may take, its required keywords, and all others.
(define (signature-of stock function)
  (define COUNTS (range 7))
  (define procedure (scope-find (stock-scope stock) function))
  (define-values (required allowed) (if procedure (procedure-keywords procedure) (values '() '())))
  (values (filter (λ (count) (or (not procedure) (procedure-arity-includes? procedure count #t)))
                  COUNTS)
          required (remq* required (or allowed '()))))

;; (or/c procedure #f) -> list
;; Gives the names of its contract's domains. The library is loaded only if the project has done so.
(define (domain-names procedure)
  (define (library name) (dynamic-require 'racket/contract/base name))
  (define contract (and (impersonator? procedure) ((library 'value-contract) procedure)))
  (define shape (and contract ((library 'contract-name) contract)))
  (cond [(form? shape '(->)) (drop-right (cdr shape) 1)]
        [(form? shape '(->*)) (cadr shape)]
        [else '()]))

(define domains (make-hash))

;; scope symbol natural -> (any -> any)
;; Gives the predicate that the function's contract has for an operand, or one that takes all.
(define (domain-of scope function position)
  (define (find)
    (define names (domain-names (scope-find scope function)))
    (define make (and (< position (length names)) (prepare scope (list-ref names position))))
    (define domain (and make (with-handlers ([exn:fail? (λ (_) #f)]) (make))))
    (if (procedure? domain) domain (λ (_) #t)))
  (hash-ref! domains (cons function position) find))

;; ---- Operands

;; stock symbol natural constants -> expression
(define (fitting-constant stock function position known)
  (define MOST-RETRIES 30)
  (define fits? (domain-of (stock-scope stock) function position))
  (let retry ([left MOST-RETRIES])
    (define datum (some-constant known (choose 'any 'number 'string 'string 'list 'symbol)))
    (if (or (zero? left) (with-handlers ([exn:fail? (λ (_) #f)]) (fits? datum)))
        (quoted datum)
        (retry (sub1 left)))))

;; stock symbol natural constants -> expression
(define (untried-operand stock function position known)
  (define (constant) (fitting-constant stock function position known))
  (define (one-of items) (if (null? items) (constant) (pick items)))
  (choose (constant) (constant) (constant) (one-of (stock-parts stock))
          (if (zero? position) (one-of (stock-parts stock)) (some-literal known 'own))
          (choose (constant) (one-of (stock-names stock))
                  (pick '(add1 even? values < + list zero?)))))

;; stock symbol natural constants (listof symbol) -> expression
;; A variable is most likely to come first, and the expression's own constants later.
(define (some-operand stock function position known variables)
  (define accepted (operands-for stock function position))
  (cond [(and (pair? variables) (in-so-many? (if (zero? position) 9 1) 10)) (pick variables)]
        [(and (positive? position) (in-so-many? (if (pair? variables) 4 2) 6))
         (some-literal known 'own)]
        [(and (pair? accepted) (not (one-in? (if (trusted? stock function position) 25 3))))
         (pick accepted)]
        [else (untried-operand stock function position known)]))

;; ---- Calls

;; stock symbol constants (listof symbol) -> expression
(define (call-of stock function known variables)
  (define-values (counts required _) (signature-of stock function))
  (define count (if (null? counts) 0 (list-ref counts (below (min (length counts) (choose 1 3))))))
  (define call
    (for/fold ([call (list function)]) ([position count])
      (define near (if (and (null? variables) (positive? position)) (with-own known call) known))
      (append call (list (some-operand stock function position near variables)))))
  (append call (append-map (λ (keyword) (list keyword (some-literal known 'any))) required)))

;; stock constants [(listof symbol)] -> expression
(define (fresh-call stock known [variables '()])
  (define functions (stock-functions stock))
  (cond [(and (pair? variables) (pair? (stock-uses stock)) (not (one-in? 3)))
         (for/list ([item (in-list (substitute (pick (stock-uses stock)) HOLE (pick variables)))])
           (if (and (literal? item) (not (one-in? 3))) (some-literal known 'own) item))]
        [(null? functions) 0]
        [(and (pair? variables) (one-in? 8)) `(map ,(pick functions) ,(pick variables))]
        [else (call-of stock (pick functions) known variables)]))

;; expression outcome stock constants -> expression
;; Passes its value on to other functions. One that may have state goes to several in turn.
(define (extend-expression expression outcome stock constants)
  (define (fresh) (fresh-call stock (with-own constants expression) '(x)))
  (define plain? (and (eq? (car outcome) 'value) (literal? (cdr outcome))))
  (inlined `([x ,(if plain? (cdr outcome) expression)])
           (for/list ([_ (if plain? 1 (choose 1 2 2 3))]) (fresh))))
