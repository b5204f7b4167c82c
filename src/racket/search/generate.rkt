#lang racket/base
;; Makes new expressions from old ones, and from the functions that a host can call.

(require racket/list "expressions.rkt" "scope.rkt" "vary.rkt")
(provide make-stock stock-functions add-to-stock! vary-expression extend-expression fresh-call
         observations-of)

;; What new expressions are made of.
(struct stock
  (scope
   functions          ; the names of the project's functions, as a vector
   names              ; all its names that the checks may use
   operands           ; (cons head position) -> operands that a call accepted there
   trusted            ; (cons head position) -> whether the tests themselves gave those
   [parts #:mutable]  ; expressions for what the project's functions have given
   [uses #:mutable])) ; calls that have worked on a variable, which is named HOLE there

;; scope (listof symbol) (listof symbol) -> stock
(define (make-stock scope functions names)
  (stock scope (list->vector functions) (list->vector names) (make-hash) (make-hash) '() '()))

(define MOST-KEPT 80)
(define HOLE (string->uninterned-symbol "hole"))

;; any list -> list
(define (remember item items)
  (cond [(member item items) items]
        [(< (length items) MOST-KEPT) (cons item items)]
        [else (list-set items (below MOST-KEPT) item)]))

;; stock expression outcome boolean -> void
;; The expression has given a value. Operands of a `trusted?` one show what a function is meant for.
(define (add-to-stock! stock expression outcome trusted?)
  (define part (if (eq? (car outcome) 'opaque) expression (cdr outcome)))
  (when (and (pair? part) (or trusted? (< (length (stock-parts stock)) MOST-KEPT)) (< 8 (size-of part) 200) (not (form? part '(void))))
    (set-stock-parts! stock (remember part (stock-parts stock))))
  (define bindings (if (steps? expression) (cadr expression) '()))
  (define variables (map car bindings))
  (for* ([e (in-list (if (steps? expression) (cddr expression) '()))]
         [used (in-value (filter (λ (name) (mentions? e name)) variables))]
         #:when (and (call? e) (= (length used) 1) (< (size-of e) 60)))
    (define use (substitute e (car used) HOLE))
    ;; Each function keeps few, so that all have their turn.
    (when (< (count (λ (old) (eq? (car old) (car use))) (stock-uses stock)) (if (form? e '(send)) 20 2))
      (set-stock-uses! stock (remember use (stock-uses stock)))))
  (let walk ([e expression])
    (cond [(steps? e) (for-each walk (append (map cadr (cadr e)) (cddr e)))]
          [(and (call? e) (symbol? (car e)))
           (for ([operand (in-list (cdr e))] [position (in-naturals)])
             (walk operand)
             (define key (cons (car e) position))
             (define value (cond [(assq operand bindings) => cadr] [else operand]))
             (when (and (or trusted? (not (hash-ref (stock-trusted stock) key #f)))
                        (not (keyword? value))
                        (not (ormap (λ (name) (mentions? value name)) variables)))
               (hash-set! (stock-trusted stock) key trusted?)
               (hash-update! (stock-operands stock) key (λ (known) (remember value known)) '())))])))

;; any -> any
(define (call? e) (and (pair? e) (list? e) (not (literal? e))))

;; ---- New calls

;; stock symbol natural -> (or/c procedure #f)
;; Gives the predicate that the function's contract has for an operand, where it has a name.
(define (domain-of stock function position)
  (define (library name) (dynamic-require 'racket/contract/base name))
  (define procedure (scope-find (stock-scope stock) function))
  (define contract (and (impersonator? procedure) ((library 'value-contract) procedure)))
  (define shape (and contract ((library 'contract-name) contract)))
  (define domains (cond [(form? shape '(->)) (drop-right (cdr shape) 1)]
                        [(form? shape '(->*)) (cadr shape)]
                        [else '()]))
  (define domain (and (< position (length domains))
                      (prepare (stock-scope stock) (list-ref domains position))))
  (and domain (with-handlers ([exn:fail? (λ (_) #f)]) (domain))))

(define domains (make-hash))

;; stock symbol natural constants (listof symbol) -> expression
(define (some-operand stock function position known variables)
  (define accepted (hash-ref (stock-operands stock) (cons function position) '()))
  (define (constant)
    (define domain (hash-ref! domains (cons function position) (λ () (domain-of stock function position))))
    (quoted (let retry ([left 30])
              (define datum (some-constant known (choose 'any 'number 'string 'string 'list 'symbol)))
              (if (or (not (procedure? domain)) (zero? left)
                      (with-handlers ([exn:fail? (λ (_) #f)]) (domain datum)))
                  datum
                  (retry (sub1 left))))))
  (define (one-of items) (if (null? items) (constant) (pick items)))
  (cond [(and (pair? variables) (< (below 10) (if (zero? position) 9 1))) (pick variables)]
        [(and (positive? position) (< (below 6) (if (pair? variables) 4 2))) (quoted (some-constant known 'own))]
        [(and (pair? accepted)
              (positive? (below (if (hash-ref (stock-trusted stock) (cons function position)) 25 3))))
         (pick accepted)]
        [else (choose (constant) (constant) (constant) (one-of (stock-parts stock))
                      (if (zero? position) (one-of (stock-parts stock)) (quoted (some-constant known 'own)))
                      (choose (constant) (one-of (vector->list (stock-names stock)))
                              (pick '(add1 even? values < + list zero?))))]))

;; stock symbol -> (values (listof natural) list list)
;; Gives the numbers of operands that the function may take, its required keywords, and all others.
(define (signature-of stock function)
  (define procedure (scope-find (stock-scope stock) function))
  (define-values (required allowed) (if procedure (procedure-keywords procedure) (values '() '())))
  (values (filter (λ (count) (or (not procedure) (procedure-arity-includes? procedure count #t)))
                  (range 7))
          required (remq* required (or allowed '()))))

;; stock constants [(listof symbol)] -> expression
(define (fresh-call stock known [variables '()])
  (cond
    [(and (pair? variables) (pair? (stock-uses stock)) (positive? (below 3)))
     (for/list ([item (in-list (substitute (pick (stock-uses stock)) HOLE (pick variables)))])
       (if (and (literal? item) (positive? (below 3))) (quoted (some-constant known 'own)) item))]
    [(zero? (vector-length (stock-functions stock))) 0]
    [(and (pair? variables) (zero? (below 8))) `(map ,(pick (stock-functions stock)) ,(pick variables))]
    [else
     (define function (pick (stock-functions stock)))
     (define-values (counts required _) (signature-of stock function))
     (define count (if (null? counts) 0 (list-ref counts (below (min (length counts) (choose 1 3))))))
     (for/fold ([call (list function)]
                #:result (append call (append-map (λ (keyword) (list keyword (quoted (some-constant known 'any))))
                                                  required)))
               ([position count])
       (define near (if (and (null? variables) (positive? position)) (with-own known call) known))
       (append call (list (some-operand stock function position near variables))))]))

;; expression outcome -> (listof expression)
;; Gives ways to make a value of one that has no expression.
(define (observations-of e outcome)
  (define (around change) (if (steps? e) (append (drop-right e 1) (list (change (last e)))) (change e)))
  (case (and (eq? (car outcome) 'opaque) (cdr outcome))
    [(values) (list (around (λ (e) `(call-with-values (lambda () ,e) list))))]
    [(sequence) (list (around (λ (e) `(sequence->list ,e))) (around (λ (e) `(for/list ([item ,e]) item))))]
    [(procedure) (if (and (pair? e) (pair? (car e))) '() (list (around list) (around (λ (e) (list e 1)))))]
    [(printable) (list (around (λ (e) `(format "~v" ,e))))]
    [else (if (and (equal? outcome '(value . (void))) (not (steps? e)))
              (list (around (λ (e) `(with-output-to-string (lambda () ,e)))))
              '())]))

;; ---- Changed expressions

;; expression stock constants -> expression
(define (vary-expression expression stock constants)
  (define known (with-own constants expression))
  (define (vary-one items variables)
    (define places (indexes-where items (λ (e) (not (keyword? e)))))
    (if (null? places) items (list-update items (pick places) (λ (e) (vary e variables)))))
  (define (vary-steps bindings body)
    (define variables (map car bindings))
    (define (fresh) (fresh-call stock known variables))
    (define new-body
      (choose body body (vary-one body variables) (append body (list (fresh)))
              (append (drop-right body 1) (list (fresh)))
              (vary-items body (λ (e) (choose (fresh) (vary e variables))) fresh)))
    `(let* ,(if (and (eq? new-body body) (pair? bindings))
                (list-update bindings (below (length bindings)) 
                             (λ (binding)
                               (cons (car binding)
                                     (if (and (pair? (stock-parts stock)) (zero? (below 4)))
                                         (list (pick (stock-parts stock)))
                                         (vary-one (cdr binding) '())))))
                bindings)
       ,@(if (null? new-body) body new-body)))
  (define (vary-function e variables)
    (define-values (counts _ keywords) (signature-of stock (car e)))
    (define count (length (takef (cdr e) (λ (operand) (not (keyword? operand))))))
    (define (operand position) (some-operand stock (car e) position known variables))
    (define unused (remq* e keywords))
    (choose (if (memv (add1 count) counts) (append (take e (add1 count)) (list (operand count)) (drop e (add1 count))) e)
            (if (memv (sub1 count) counts) (append (take e count) (drop e (add1 count))) e)
            (if (pair? unused) (append e (list (pick unused) (choose #t #f (quoted (some-constant known (choose 'symbol 'number 'char))) (operand count)))) e)
            (if (zero? count) e (let ([place (below count)]) (list-set e (add1 place) (operand place))))
            (if (< count 2) e (list-set e (add1 (below count)) (list-ref e (add1 (below count)))))
            (if (> (length counts) 4)
                (cons (car e) (vary-items (cdr e) (λ (item) (vary item variables)) (λ () (operand 0))))
                e)
            (if (zero? (vector-length (stock-functions stock))) e (cons (pick (stock-functions stock)) (cdr e)))
            (if (zero? count) e (list-ref e (add1 (below count))))))
  (define (vary e variables)
    (cond [(literal? e) (quoted (vary-datum (literal-value e) known))]
          [(memq e variables) (pick variables)]
          [(symbol? e) (if (vector-memq? e (stock-names stock)) (pick (stock-names stock)) e)]
          [(not (call? e)) e]
          [(steps? e) (vary-steps (cadr e) (cddr e))]
          [(and (form? e '(send)) (> (length e) 2)) (append (take e 3) (vary-one (drop e 3) variables))]
          [(and (form? e '(lambda λ)) (pair? (cdr e))) (append (take e 2) (vary-one (drop e 2) variables))]
          [(not (symbol? (car e))) (vary-one e variables)]
          [(and (scope-find (stock-scope stock) (car e)) (zero? (below (if (ormap literal? (cdr e)) 4 8))))
           (vary-function e variables)]
          [else (cons (car e) (vary-one (cdr e) variables))]))
  (vary expression '()))

;; expression outcome stock constants -> expression
;; Passes its value on to other functions. One that may have state goes to several in turn.
(define (extend-expression expression outcome stock constants)
  (define (fresh) (fresh-call stock (with-own constants expression) '(x)))
  (define plain? (and (eq? (car outcome) 'value) (literal? (cdr outcome))))
  (inlined `([x ,(if plain? (cdr outcome) expression)])
           (for/list ([_ (if plain? 1 (choose 1 2 2 3))]) (fresh))))

;; symbol vector -> boolean
(define (vector-memq? name names) (for/or ([other (in-vector names)]) (eq? name other)))
