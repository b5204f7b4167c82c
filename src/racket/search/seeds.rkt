#lang racket/base
;; Gathers the calls that a test file makes, from which a search starts.

(require racket/list "expressions.rkt" "host.rkt")
(provide calls-in)

;; A step is what a body did before a call: a binding, or with the name #f a statement.
(struct step (name expression))

(define MOST-STEPS 10)

;; expression -> expression
;; Lists of constants become quoted data, which can be varied as a whole.
(define (simplified e)
  (cond [(memq e '(null empty)) ''()]
        [(memq e '(true false)) (eq? e 'true)]
        [(and (form? e '(quasiquote)) (not (ormap (λ (word) (memq word (flatten e)))
                                                  '(unquote unquote-splicing))))
         (cons 'quote (cdr e))]
        [(or (literal? e) (not (list? e)) (form? e '(quasiquote))) e]
        [else (folded (map simplified e))]))

;; list -> expression
(define (folded call)
  (define data (and (pair? call) (andmap literal? (cdr call)) (map literal-value (cdr call))))
  (cond [(not data) call]
        [(eq? (car call) 'list) (quoted data)]
        [(and (eq? (car call) 'cons) (= (length data) 2)) (quoted (apply cons data))]
        [(and (memq (car call) '(~a string-append)) (andmap string? data))
         (apply string-append data)]
        [else call]))

;; expression (listof step) -> expression
;; Makes it stand alone, with the steps that concern its variables. The latest step comes first.
(define (closed-over e steps)
  (define names (filter-map step-name steps))
  (define (variables-of e) (filter (λ (name) (memq name names)) (symbols-in e)))
  (for/fold ([needed (variables-of e)] [bindings '()] [statements '()]
             #:result (inlined bindings (append statements (list e))))
            ([next (in-list steps)] #:break (null? needed))
    (define-values (name code) (values (step-name next) (step-expression next)))
    (cond [(and name (memq name needed))
           (values (append (variables-of code) (remq* (list name) needed))
                   (cons (list name code) bindings) statements)]
          [(and (not name) (< (length statements) MOST-STEPS)
                (ormap (λ (name) (memq name needed)) (variables-of code)))
           (values (append (variables-of code) needed) bindings (cons code statements))]
          [else (values needed bindings statements)])))

;; ---- Walking the tests

;; `names` are the project's, and `helpers` maps each function of the tests to its formals and body.
(struct walker (names helpers [found #:mutable]))

;; list any (listof symbol) -> (listof expression)
;; Gives the operands of checks, and the calls of these names. With `program?`, only the forms that
;; are tests count, and the program's variables are in scope.
(define (calls-in forms program? names)
  (define state (walker names (make-hasheq) '()))
  (walk-body state (if program? (filter test-code? forms) forms) '() #f)
  (remove-duplicates (reverse (walker-found state))))

;; any boolean -> (listof expression)
;; Gives the calls in a form that later ones may depend on. Inside one test, a check's may count.
(define (statements-in form local?)
  (filter plain-call?
          (cond [(not (check-form? form)) (list form)]
                [(and local? (list? form)) (filter (λ (e) (form? e '(send))) (cdr form))]
                [else '()])))

;; walker list (listof step) boolean -> (listof step)
(define (walk-body state forms steps local?)
  (for/fold ([steps steps]) ([form (in-list forms)])
    (cond [(and (form? form '(define)) (binding? (cdr form)))
           (walk state (caddr form) steps)
           (cons (step (cadr form) (simplified (caddr form))) steps)]
          [(form? form '(module+ begin)) (walk-body state (cdr form) steps local?)]
          [else (walk state form steps)
                (for/fold ([steps steps]) ([e (in-list (statements-in form local?))])
                  (cons (step #f (simplified e)) steps))])))

;; walker list pair (listof step) -> void
;; A helper of the tests makes its calls with the operands of each use.
(define (walk-helper state use helper steps)
  (hash-remove! (walker-helpers state) (car use))
  (walk state use steps)
  (when (= (length (car helper)) (length (cdr use)))
    (define body (for/fold ([body (cdr helper)]) ([name (car helper)] [operand (cdr use)])
                   (substitute body name operand)))
    (walk-body state body steps #t))
  (hash-set! (walker-helpers state) (car use) helper))

;; walker list (listof step) -> void
(define (walk-call state e steps)
  (define wanted
    (cond [(check-form? e) (cdr e)] [(form? e (walker-names state)) (list e)] [else '()]))
  (for ([call (in-list (filter plain-call? wanted))])
    (set-walker-found! state (cons (closed-over (simplified call) steps) (walker-found state))))
  (for ([item (in-list e)]) (walk state item steps)))

;; walker any (listof step) -> any
(define (walk state e steps)
  (define helpers (walker-helpers state))
  (cond [(or (not (call? e)) (form? e '(require provide quasiquote))) (void)]
        [(helper-definition? e) (hash-set! helpers (caadr e) (cons (cdadr e) (cddr e)))]
        [(hash-ref helpers (car e) #f) => (λ (helper) (walk-helper state e helper steps))]
        [(and (form? e '(let let*)) (pair? (cdr e)) (list? (cadr e)) (andmap binding? (cadr e)))
         (define definitions (map (λ (binding) (cons 'define binding)) (cadr e)))
         (walk-body state (append definitions (cddr e)) steps #t)]
        [(or (form? e '(test-case test-begin)) (not (plain-call? e))) (walk-body state e steps #t)]
        [(and (not (check-form? e)) (ormap check-form? e)) (walk-body state e steps #f)]
        [else (walk-call state e steps)]))

;; list -> any
(define (helper-definition? e)
  (and (form? e '(define define-check define-simple-check define-syntax-rule))
       (pair? (cdr e)) (pair? (cadr e)) (list? (cadr e)) (andmap symbol? (cadr e))))

;; any -> any
;; Whether it is a call, as far as its name shows.
(define (plain-call? e)
  (define SPECIAL #rx"^(define|let|lambda$|λ$|module|require$|struct$|test-suite$|run-tests$)")
  (and (call? e) (symbol? (car e)) (not (regexp-match? SPECIAL (symbol->string (car e))))))

;; any -> any
(define (test-code? e)
  (and (pair? e) (list? e)
       (or (check-form? e)
           (and (not (form? e '(define))) (ormap test-code? e)))))
