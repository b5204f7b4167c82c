#lang racket/base
;; Proves that a loop never ends, by seeing its state repeat.
;;
;; A loop here is a function that calls itself only in tail position, and computes nothing on the way
;; but pure expressions. Its state is its arguments, less those that only accumulate a result. If that
;; repeats, and no other thread can step in, the same turns follow for ever.

(require racket/fixnum (only-in racket/list append-map drop-right empty? first last rest))
(provide watch-loops on-repeat)

;; This is called in the loop's thread.
(define on-repeat (box void))

;; ---- At run time

;; Only these turns are watched, so that a loop that ends is hardly slower.
(define-values (FIRST-TURN LAST-TURN) (values 100000 110000))

(struct saved (state turn repeats))

;; (or/c saved #f) natural list -> saved
;; This is Brent's search for a cycle. After two rounds, no accumulator can fail any more.
(define (watch earlier turn state)
  (cond [(and earlier (andmap eqv? state (saved-state earlier)))
         (when (= (saved-repeats earlier) 1) ((unbox on-repeat)))
         (saved state (saved-turn earlier) (add1 (saved-repeats earlier)))]
        [(and earlier (<= (- turn FIRST-TURN) (* 2 (- (saved-turn earlier) FIRST-TURN)))) earlier]
        [else (saved state turn 0)]))

;; ---- Analysis of expanded code

(define PURE
  (syntax->list #'(+ - * / add1 sub1 quotient remainder modulo abs min max gcd expt sqrt integer-sqrt
                   floor ceiling round truncate arithmetic-shift bitwise-and bitwise-ior bitwise-xor
                   = < <= > >= zero? positive? negative? even? odd? not eq? eqv? void
                   number? integer? string? symbol? null? empty? pair? list?
                   cons car cdr cadr cddr caar cdar first rest list length list-ref append reverse
                   vector-ref vector-length string-ref string-length string=? char=? char->integer)))

(define ACCUMULATING (syntax->list #'(+ - * add1 sub1 cons)))

;; syntax (listof identifier) -> any
(define (one-of? form names)
  (and (identifier? form) (ormap (λ (name) (free-identifier=? form name)) names)))

;; syntax (listof identifier) -> any
(define (mentions? form names)
  (or (one-of? form names) (ormap (λ (item) (mentions? item names)) (or (syntax->list form) '()))))

;; syntax (listof identifier) -> any
;; Whether it only computes a value, with calls of these functions.
(define (pure? form functions)
  (define (all-pure? forms) (andmap (λ (form) (pure? form functions)) (syntax->list forms)))
  (syntax-case form (quote if let-values #%plain-app)
    [(quote _) #t]
    [(if . parts) (all-pure? #'parts)]
    [(let-values ([_ value] ...) body ...) (all-pure? #'(value ... body ...))]
    [(#%plain-app function . operands) (and (one-of? #'function functions) (all-pure? #'operands))]
    [_ (identifier? form)]))

;; syntax (listof identifier) -> (listof identifier)
;; Gives the library's pure functions, and those of the module that use only earlier ones.
(define (pure-functions forms assigned)
  (for/fold ([known PURE]) ([form (in-list (syntax->list forms))])
    (syntax-case form (define-values #%plain-lambda)
      [(define-values (name) (#%plain-lambda _ body))
       (and (not (one-of? #'name assigned)) (pure? #'body (cons #'name known)))
       (cons #'name known)]
      [_ known])))

;; syntax -> (listof identifier)
(define (assigned-in form)
  (syntax-case form (set!)
    [(set! name value) (cons #'name (assigned-in #'value))]
    [_ (append-map assigned-in (or (syntax->list form) '()))]))

;; identifier (listof identifier) syntax (listof identifier) (or/c identifier #f) -> any
;; Whether the body is a loop, in which that parameter, if any, only accumulates.
(define (loop? name parameters body functions accumulator)
  (define (plain? form)
    (and (pure? form functions) (not (mentions? form (filter values (list name accumulator))))))
  (define (all-plain? forms) (andmap plain? (syntax->list forms)))
  (define (accumulates? form)
    (syntax-case form (if #%plain-app)
      [(if test yes no) (and (plain? #'test) (accumulates? #'yes) (accumulates? #'no))]
      [(#%plain-app function operand ...)
       (and (one-of? #'function ACCUMULATING)
            (andmap (λ (form) (or (plain? form) (accumulates? form)))
                    (syntax->list #'(operand ...))))]
      [_ (one-of? form (list accumulator))]))
  (let turn? ([form body])
    (syntax-case form (if let-values begin #%plain-app)
      [_ (not (mentions? form (list name))) #t] ; The loop ends here.
      [(if test yes no) (and (plain? #'test) (turn? #'yes) (turn? #'no))]
      [(let-values ([_ value] ...) before ... last)
       (and (all-plain? #'(value ... before ...)) (turn? #'last))]
      [(begin before ... last) (and (all-plain? #'(before ...)) (turn? #'last))]
      [(#%plain-app function . operands)
       (and (one-of? #'function (list name))
            (= (length (syntax->list #'operands)) (length parameters))
            (for/and ([operand (in-list (syntax->list #'operands))] [parameter (in-list parameters)])
              (or (plain? operand) (and (eq? parameter accumulator) (accumulates? operand)))))]
      [_ #f])))

;; ---- Rewriting

;; syntax any -> syntax
(define (rebuild form items) (datum->syntax form items form form))

;; identifier (listof identifier) (listof identifier) syntax -> syntax
(define (watched-loop name parameters state body)
  (with-syntax ([(parameter ...) parameters] [(argument ...) (generate-temporaries parameters)])
    #`(lambda (argument ...)
        (let go ([parameter argument] ... [turn 0] [earlier #f])
          (let* ([latest (if (fx< #,FIRST-TURN turn #,LAST-TURN)
                             ('#,watch earlier turn (list #,@state))
                             #f)]
                 [#,name (lambda (argument ...) (go argument ... (fx+ turn 1) latest))])
            #,body)))))

;; syntax -> syntax
;; Takes an expanded module, and makes its loops call `on-repeat`.
(define (watch-loops module)
  (define forms (last (syntax->list module)))
  (define assigned (assigned-in forms))
  (define functions (pure-functions forms assigned))
  (define (walk-function name function)
    (syntax-case function (#%plain-lambda)
      [(#%plain-lambda (parameter ...) body)
       (and (mentions? #'body (list name))
            (not (one-of? name assigned))
            (loop? name (syntax->list #'(parameter ...)) #'body functions #f))
       (let* ([parameters (syntax->list #'(parameter ...))]
              [state (filter (λ (next) (not (loop? name parameters #'body functions next)))
                             parameters)])
         (watched-loop name parameters state (walk #'body)))]
      [_ (walk function)]))
  (define (walk form)
    (define items (syntax->list form))
    (syntax-case form (define-values letrec-values)
      [(head . _)
       (one-of? #'head (syntax->list #'(quote quote-syntax define-syntaxes begin-for-syntax module
                                              module* #%require #%provide)))
       form]
      [(define-values (name) function)
       (rebuild form (list (car items) (cadr items) (walk-function #'name #'function)))]
      [(letrec-values ([(name) function]) . _)
       (rebuild form (list* (car items) #`([(name) #,(walk-function #'name #'function)])
                            (map walk (cddr items))))]
      [_ (if items (rebuild form (map walk items)) form)]))
  (rebuild module (append (drop-right (syntax->list module) 1) (list (walk forms)))))
