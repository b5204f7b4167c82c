#lang racket/base
;; What a search starts from: the calls that a test file makes, the constants in a source, and the
;; texts of small data files.

(require racket/list "../worker/project.rkt" "expressions.rkt" "host.rkt")
(provide calls-in constants-in texts-below)

;; ---- Calls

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
        [else
         (define call (map simplified e))
         (define data (and (pair? call) (andmap literal? (cdr call)) (map literal-value (cdr call))))
         (cond [(and data (eq? (car call) 'list)) (quoted data)]
               [(and data (eq? (car call) 'cons) (= (length data) 2)) (quoted (apply cons data))]
               [(and data (memq (car call) '(~a string-append)) (andmap string? data))
                (apply string-append data)]
               [else call])]))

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

;; list boolean (listof symbol) -> (listof expression)
;; Gives the operands of checks, and the calls of these names. With `program?`, only the forms that are tests count, and the program's variables are in scope.
(define (calls-in forms program? names)
  (define-values (found helpers) (values '() (make-hasheq)))
  (define (walk-body forms steps local?)
    (for/fold ([steps steps]) ([form (in-list forms)])
      (cond [(and (form? form '(define)) (binding? (cdr form)))
             (walk (caddr form) steps)
             (cons (step (cadr form) (simplified (caddr form))) steps)]
            [(form? form '(module+ begin)) (walk-body (cdr form) steps local?)]
            [else (walk form steps)
                  (define effects
                    (cond [(not (check-form? form)) (list form)]
                          [(and local? (list? form)) (filter (λ (e) (form? e '(send))) (cdr form))]
                          [else '()]))
                  (for/fold ([steps steps]) ([e (in-list effects)] #:when (call? e))
                    (cons (step #f (simplified e)) steps))])))
  ;; A helper of the tests makes its calls with the operands of each use.
  (define (walk-helper use helper steps)
    (hash-remove! helpers (car use))
    (walk use steps)
    (when (= (length (car helper)) (length (cdr use)))
      (walk-body (for/fold ([body (cdr helper)]) ([name (car helper)] [operand (cdr use)])
                   (substitute body name operand))
                 steps #t))
    (hash-set! helpers (car use) helper))
  (define (walk e steps)
    (cond [(or (literal? e) (not (pair? e)) (not (list? e)) (form? e '(require provide quasiquote)))
           (void)]
          [(and (form? e '(define define-check define-simple-check define-syntax-rule))
                (pair? (cdr e)) (list? (cadr e)) (andmap symbol? (cadr e)) (pair? (cadr e)))
           (hash-set! helpers (caadr e) (cons (cdadr e) (cddr e)))]
          [(hash-ref helpers (car e) #f) => (λ (helper) (walk-helper e helper steps))]
          [(and (form? e '(let let*)) (pair? (cdr e)) (list? (cadr e)) (andmap binding? (cadr e)))
           (walk-body (append (map (λ (binding) (cons 'define binding)) (cadr e)) (cddr e)) steps #t)]
          [(or (form? e '(test-case test-begin)) (not (call? e))) (walk-body e steps #t)]
          [(and (not (check-form? e)) (ormap check-form? e)) (walk-body e steps #f)]
          [else (for ([call (in-list (if (check-form? e) (cdr e) (if (form? e names) (list e) '())))]
                      #:when (call? call))
                  (set! found (cons (closed-over (simplified call) steps) found)))
                (for ([item (in-list e)]) (walk item steps))]))
  (walk-body (if program? (filter test-code? forms) forms) '() #f)
  (remove-duplicates (reverse found)))

;; any -> any
(define (call? e)
  (and (pair? e) (list? e) (symbol? (car e)) (not (literal? e))
       (not (regexp-match? #rx"^(define|let|lambda$|λ$|module|require$|struct$|test-suite$|run-tests$)"
                           (symbol->string (car e))))))

;; any -> any
(define (test-code? e)
  (and (pair? e) (list? e)
       (or (check-form? e)
           (and (not (form? e '(define))) (ormap test-code? e)))))

;; ---- Constants

;; syntax -> (listof (cons natural any))
;; Gives each constant with its line. Quoted data count whole, and so do their parts.
(define (constants-in form)
  (define found '())
  (define (add! form datum) (set! found (cons (cons (or (syntax-line form) 0) datum) found)))
  (let walk ([form form] [data? #f])
    (define content (if (syntax? form) (syntax-e form) form))
    (define head (and (pair? content) (syntax? form) (syntax-e (car content))))
    (cond [(and (not data?) (memq head '(require provide))) (void)]
          [(and (not data?) (memq head '(quote quasiquote))) (walk (cdr content) #t)]
          [(and data? (memq head '(unquote unquote-splicing))) (walk (cdr content) #f)]
          [(pair? content)
           (when (and data? (syntax? form) (< (or (syntax-span form) 0) 200))
             (add! form (without-holes (syntax->datum form))))
           (walk (car content) (or data? (and (syntax? form) (case-data? content))))
           (walk (cdr content) data?)]
          [(or (regexp? content) (byte-regexp? content))
           (for ([word (in-list (regexp-match* #px"[[:alnum:]]+|[^][()\\\\|*+?^$]"
                                               (format "~a" (object-name content))))])
             (add! form word))]
          [(and (syntax? form) (or data? (literal? content))) (add! form (syntax->datum form))]))
  (reverse found))

;; pair -> any
;; Whether it looks like a clause of `case`, whose symbols are data.
(define (case-data? clause)
  (define data (syntax->list (car clause)))
  (and data (eqv? (syntax-property (car clause) 'paren-shape) #f) (pair? data)
       (andmap identifier? data) (< (length data) 9)))

;; any -> any
;; A template or a pattern becomes an example of itself.
(define (without-holes datum)
  (cond [(form? datum '(unquote)) "a"]
        [(not (pair? datum)) datum]
        [(form? (cdr datum) '(unquote)) (list (without-holes (car datum)) "a")]
        [(form? (car datum) '(unquote-splicing)) (cons "a" (without-holes (cdr datum)))]
        [else (cons (without-holes (car datum)) (without-holes (cdr datum)))]))

;; ---- Data files

(define-values (LARGEST-TEXT MOST-TEXTS) (values 400 300))

;; path -> (listof string)
(define (texts-below folder)
  (define (hidden? path) (regexp-match? #rx#"/[.][^/]*$" (path->bytes path)))
  (define texts
    (for*/list ([(file _) (in-parallel (in-directory folder (λ (path) (not (hidden? path)))) 3000)]
                #:unless (or (hidden? file) (regexp-match? #rx#"[.](rkt|scrbl)$" (path->bytes file)))
                #:when (and (eq? (file-or-directory-type file) 'file) (< 0 (file-size file) LARGEST-TEXT))
                [text (in-value (file-text file))]
                #:when (bytes-utf-8-length text #f))
      (bytes->string/utf-8 text)))
  (take texts (min MOST-TEXTS (length texts))))
