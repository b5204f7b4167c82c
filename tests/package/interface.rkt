#lang racket
;; The package's functions, as its manual describes them.

(require json rackunit syntax/parse sxmut)

(define (datum-of program index . engine) (syntax->datum (mutated-stx (apply mutate program index engine))))
(define (datums program engine) (for/list ([m (in-mutants program engine)]) (syntax->datum (mutant-syntax m))))
(define (saved name . lines) (display-lines-to-file lines name #:separator "" #:exists 'truncate) name)
(define (index-of-description program description)
  (for/first ([m (in-mutants program)] #:when (equal? (mutant-description m) description)) (mutant-index m)))

;; Gives the kind, and the line and column of each place.
(define (failure thunk)
  (with-handlers ([exn:fail:sxmut?
                   (λ (e) (cons (exn:fail:sxmut-kind e)
                                (for/list ([place ((exn:srclocs-accessor e) e)])
                                  (list (srcloc-line place) (srcloc-column place)))))])
    (thunk)))

(define (call-in-module stx name . arguments)
  (parameterize ([current-namespace (make-base-namespace)] [current-module-declare-name (make-resolved-module-path 'm)])
    (eval stx)
    (apply (dynamic-require ''m name) arguments)))

(define size (saved "the size.rkt" "\uFEFF#lang racket/base\r\n(provide size)\r\n; λ\r\n(define (size x)\r\n  (if (< x 0) (- x) [* x 1]))"))
(define less (index-of-description size "< -> <="))
(define times (index-of-description size "* -> /"))

(test-case "a file's mutants are those of the command"
  (define listed
    (port->list read-json (open-input-string (with-output-to-string (λ () (system "sxmut list --format jsonl 'the size.rkt'"))))))
  (check-equal? (count-mutants size) (length listed))
  (check-equal? (for/list ([m (in-mutants "./the size.rkt")])
                  (list (mutant-index m) (mutant-id m) (mutant-mutator m) (mutant-description m)))
                (for/list ([m listed]) (map (curry hash-ref m) '(index id mutator description))))
  (check-equal? (mutant-text (mutant-ref size less)) (string-replace (file->string size) "<" "<=")))

(test-case "a mutant runs, and has true locations"
  (match-define (mutated stx n) (mutate size (index-of-description size "- -> +")))
  (check-equal? (call-in-module stx 'size -3) -3)
  (syntax-parse stx
    [(_ _ _ (_ _ (_ _ (_ _ (plus x) product))))
     (check-equal? (for/list ([part (list #'plus #'x)]) (list (syntax-source part) (syntax-line part) (syntax-column part)))
                   (let ([path (path->complete-path size)]) `((,path 5 15) (,path 5 17))))
     (check-equal? (syntax-property #'product 'paren-shape) #\[)])
  (check-equal? (srcloc-column (mutant-srcloc (mutant-ref size less))) 7))

(test-case "the counter"
  (define total (count-mutants size))
  (check-equal? (mutated-new-counter (mutate size less)) (add1 less))
  (for ([past (list total (expt 10 30) (list 0 total))])
    (check-false (mutant-ref size past))
    (check-equal? (mutated-new-counter (mutate size past)) total)
    (check-equal? (call-in-module (mutated-stx (mutate size past)) 'size -3) 3)))

(test-case "syntax keeps its lexical context, and any datum"
  (define other-x ((make-syntax-introducer) #'x))
  (define sum (mutate #`((let ([x 5] [#,other-x 1]) (+ x #,other-x))) 0 (make-engine "arithmetic-op-swap")))
  (check-equal? (eval (first (syntax->list (mutated-stx sum))) (make-base-namespace)) 4)
  (define odd `(|a b| ,(string->symbol "a\0\n") #\nul "\0" #"\377" #rx"a" #hash((1 . 2)) #s(p 1) #&1 1/3 -0.0 (a b . c)))
  (parameterize ([read-case-sensitive #f] [print-box #f] [print-pair-curly-braces #t])
    (check-equal? (datums (datum->syntax #f `((+ A . ,odd))) (make-engine "arithmetic-op-swap")) `(((- A . ,odd))))))

(test-case "several mutations together"
  (define both (mutant-ref size (list times less)))
  (check-equal? (mutant-index both) (list less times))
  (check-equal? (mutant-mutator both) "comparison-op-swap+arithmetic-op-swap")
  (check-regexp-match #rx"[(]if [(]<= x 0[)] [(]- x[)] [[]/ x 1[]]" (mutant-text both))
  (check-equal? (mutated-new-counter (mutate size (list times less))) (add1 times))
  (check-equal? (datum-of #'((if (< a b) c d)) '(0 1) (make-engine "negate-conditionals,comparison-op-swap"))
                '((if (not (<= a b)) c d)))
  (check-equal? (failure (λ () (mutate size (list less less)))) '(overlap (5 7) (5 7)))
  (check-equal? (failure (λ () (mutant-ref size (list less (add1 less))))) '(overlap (5 7) (5 7))))

(test-case "errors have kinds and places"
  (check-equal? (failure (λ () (count-mutants (saved "a.rkt" "#lang racket\n (f [x)")))) '(syntax (2 6)))
  (check-equal? (failure (λ () (count-mutants (saved "a.rkt" "#lang scribble/base\n")))) '(not-sexp (1 0)))
  (check-equal? (failure (λ () (count-mutants "/dev/zero"))) '(limit))
  (check-equal? (failure (λ () (make-engine "cod"))) '(name))
  (check-equal? (failure (λ () (count-mutants (datum->syntax #f (list 1 (datum->syntax #f (list car) '(a 7 3 9 1)))))))
                '(syntax (7 3)))
  (check-exn exn:fail:filesystem? (λ () (count-mutants "none.rkt")))
  (check-exn exn:fail:contract? (λ () (mutate size '())))
  (check-exn exn:fail:contract? (λ () (count-mutants #'x))))

(test-case "a file that Racket reads in another way has texts, and no syntax"
  (define m (mutant-ref (saved "a.scm" "(+ 1 2)\n(f a'b)") 0 (make-engine "arithmetic-op-swap")))
  (check-equal? (mutant-text m) "(- 1 2)\n(f a'b)")
  (check-equal? (failure (λ () (mutant-syntax m))) '(syntax (2 0))))

(define-simple-mutator (rotate stx)
  #:pattern ({~datum begin} e ...+)
  #:when (< (length (attribute e)) 4)
  (for/stream ([n (length (attribute e))])
    (define-values (front back) (split-at (attribute e) n))
    #`(begin #,@back #,@front)))

(test-case "mutators in Racket are numbered among the built-in ones"
  (define engine
    (build-mutation-engine #:mutators
                           (define-constant-mutator (tenfold v) [(? number?) #:-> (* 10 v)])
                           rotate
                           arithmetic-op-swap
                           (define-id-mutator ends [first #:<-> last] [last #:-> car])
                           #:top-level-selector select-define-body
                           #:with-mutated-id #:streaming #:module-mutator))
  (check-equal? (for/list ([m (engine #'(module m racket (#%module-begin 1 (define (f) (last 0) (add1 2)))))])
                  (match (syntax->datum (mutated-program-stx m))
                    [`(module m racket (#%module-begin 1 (define (f) . ,body))) (cons (mutated-program-mutated-id m) body)]))
                '((f (add1 2) (last 0)) (f (car 0) (add1 2)) (f (first 0) (add1 2))
                  (f (last 0) (sub1 2)) (f (last 0) (add1 20))))
  (define indexed (build-mutation-engine #:mutators rotate #:syntax-only))
  (check-equal? (syntax->datum (indexed #'((begin a b)) 0)) '((begin b a)))
  (check-equal? (indexed #'((begin a b)) 1) no-more-mutations-flag)
  (define m (mutant-ref (saved "a.rkt" "#lang racket\n(begin [a  1] ; one\n b)") 0 (make-engine (list rotate))))
  (check-equal? (list (mutant-mutator m) (mutant-text m)) '("rotate" "#lang racket\n(begin b ; one\n [a  1])")))
