#lang racket/base
;; The expressions that a search keeps: each was the first to reach some code, or to give some kind
;; of outcome.

(require racket/list racket/string "../worker/switch.rkt" "expressions.rkt" "generate.rkt"
         "vary.rkt")
(provide (struct-out entry) make-corpus corpus-entries corpus-count USUAL-TURNS try! checkable?
         entries-near entries-with pick-entry)

;; An expression, with what the original program made of it.
(struct entry (expression outcome sites turns size))

(struct corpus (run stock names seen by-site [entries #:mutable] [count #:mutable]))

;; (expression natural -> (values outcome natural)) stock (listof symbol) -> corpus
(define (make-corpus run stock names)
  (corpus run stock (for/hasheq ([name (in-list names)]) (values name #t)) (make-hash) (make-hasheqv)
          '() 0))

(define-values (LARGEST-EXPRESSION MOST-PATHS) (values 500 600))

;; An expression may take so many of the scheduler's turns, which is a few milliseconds.
(define USUAL-TURNS 60)

;; entry -> any
(define (checkable? entry) (memq (car (entry-outcome entry)) '(value raise)))

;; expression -> any
(define (head-of e)
  (cond [(steps? e) (head-of (last e))] [(form? e '(send)) (take e (min 3 (length e)))] [(pair? e) (car e)] [else e]))

;; outcome expression -> list
;; Where code is built as it loads, its sites say little. The symbols that it adds to a result do.
(define (marks-of outcome expression)
  (cons (car outcome)
        (remq* (flatten expression)
               (filter (λ (part) (or (symbol? part) (boolean? part))) (flatten (cdr outcome))))))

;; corpus expression -> any
;; Its result must come from the project, and after steps also from their variables.
(define (tests-project? corpus e)
  (define (own? e) (ormap (λ (name) (hash-ref (corpus-names corpus) name #f)) (symbols-in e)))
  (and (pair? e) (not (form? e '(lambda λ))) (own? e)
       (or (not (steps? e))
           (and (pair? (last e))
                (ormap (λ (binding) (mentions? (last e) (car binding))) (cadr e))))))

;; corpus expression natural [boolean] -> (or/c entry #f)
;; Runs it on the original, and keeps it if it shows something new or if `keep?` says so.
(define (try! corpus expression most-turns [keep? #f])
  (define size (size-of expression))
  (cond
    [(or (> size LARGEST-EXPRESSION) (not (tests-project? corpus expression))) #f]
    [else
     (take-reached-sites!)
     (define-values (outcome turns) ((corpus-run corpus) expression most-turns))
     (define new (entry expression outcome (take-reached-sites!) turns size))
     (when (and (memq (car outcome) '(value raise opaque)) (or (news! corpus new) keep?))
       (add! corpus new keep?)
       (for ([observation (in-list (observations-of expression outcome))])
         (when (< (size-of observation) (+ size 40) 400) (try! corpus observation most-turns keep?))))
     new]))

;; corpus entry -> any
(define (news! corpus entry)
  (define-values (seen outcome) (values (corpus-seen corpus) (entry-outcome entry)))
  (define head (head-of (entry-expression entry)))
  (define features
    (append (map (λ (site) (cons site (car outcome))) (entry-sites entry))
            (if (and (< (corpus-count corpus) (* 3 MOST-PATHS)) (not (eq? (car outcome) 'raise)))
                (map (λ (mark) (list head mark)) (marks-of outcome (entry-expression entry)))
                '())
            (if (and (< (corpus-count corpus) MOST-PATHS) (eq? (car outcome) 'value))
                (list (vector head (for/fold ([code 0]) ([site (in-list (entry-sites entry))])
                                     (bitwise-and (+ (* code 31) site) #xFFFFFFFFFFF))))
                '())))
  ;; A much shorter way to the same place is news too.
  (for/fold ([new? #f]) ([feature (in-list features)]
                         #:when (< (* 2 (entry-size entry)) (hash-ref seen feature +inf.0)))
    (hash-set! seen feature (entry-size entry))
    #t))

;; corpus entry boolean -> void
(define (add! corpus entry keep?)
  (set-corpus-entries! corpus (cons entry (corpus-entries corpus)))
  (set-corpus-count! corpus (add1 (corpus-count corpus)))
  (for ([site (in-list (entry-sites entry))])
    (hash-update! (corpus-by-site corpus) site (λ (old) (cons entry old)) '()))
  (unless (eq? (car (entry-outcome entry)) 'raise)
    (add-to-stock! (corpus-stock corpus) (entry-expression entry) (entry-outcome entry) keep?)))

;; corpus (or/c natural #f) -> (listof entry)
;; Gives those that reach the site, or else the nearest site that any does. Sites are numbered in
;; about the order of the text.
(define (entries-near corpus site)
  (or (and site
           (for*/or ([distance (in-range 150)] [sign (in-list '(-1 1))])
             (hash-ref (corpus-by-site corpus) (+ site (* sign distance)) #f)))
      (corpus-entries corpus)))

;; corpus list bytes -> (listof entry)
;; Gives those that call the function of this name, or hold one of the constants.
(define (entries-with corpus constants name)
  (define words (for/list ([constant (in-list constants)]
                           #:when (or (char? constant) (string? constant) (symbol? constant))
                           #:unless (member constant '("" " " #\space "a")))
                  (regexp-quote (format "~a" constant))))
  (define pattern (regexp (string-join (cons "$." words) "|")))
  (define function (string->symbol (bytes->string/utf-8 name #\?)))
  (define (has-word? part) (and (string? part) (regexp-match? pattern part)))
  (filter (λ (entry) (or (mentions? (entry-expression entry) function)
                         (ormap has-word? (flatten (entry-expression entry)))
                         (ormap (λ (part) (and (symbol? part) (memq part constants)))
                                (flatten (entry-outcome entry)))))
          (corpus-entries corpus)))

;; (listof entry) -> entry
;; Early ones come more often, as they are nearest to the tests' own calls; and so do short ones.
(define (pick-entry entries)
  (define count (length entries))
  (argmin (λ (entry) (+ (entry-size entry) (* 4 (entry-turns entry))))
          (for/list ([_ (choose 1 2)])
            (list-ref entries (- count 1 (below (choose count (below count) (below (below count)))))))))
