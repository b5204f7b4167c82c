#lang racket/base
;; The expressions that a search keeps: each was the first to reach some code, or to give some kind
;; of outcome.

(require racket/list racket/string "../worker/slots.rkt" "chance.rkt" "expressions.rkt"
         "stock.rkt")
(provide (struct-out entry) make-corpus corpus-entries corpus-count USUAL-TURNS try! checkable?
         entries-near entries-with pick-entry)

;; An expression, with what the original program made of it.
(struct entry (expression outcome sites turns size))

(struct corpus (run stock names seen by-site [entries #:mutable] [count #:mutable]))

;; (expression natural -> (values outcome natural)) stock (listof symbol) -> corpus
(define (make-corpus run stock names)
  (define table (for/hasheq ([name (in-list names)]) (values name #t)))
  (corpus run stock table (make-hash) (make-hasheqv) '() 0))

(define LARGEST-EXPRESSION 500)

;; Once the corpus has so many entries, a new path, and later a new mark, is no longer news.
(define-values (MOST-FOR-PATHS MOST-FOR-MARKS) (values 600 1800))

;; An expression may take so many of the scheduler's turns, which is a few milliseconds.
(define USUAL-TURNS 60)

;; entry -> any
(define (checkable? entry) (memq (car (entry-outcome entry)) '(value raise)))

;; expression -> any
(define (head-of e)
  (cond [(steps? e) (head-of (last e))]
        [(send? e) (take e 3)]
        [(pair? e) (car e)]
        [else e]))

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

;; expression outcome -> (listof expression)
;; Gives ways to make a value of one that has no expression, or of what a call prints.
(define (observations-of e outcome)
  (define result (if (steps? e) (last e) e))
  (for/list ([new (in-list (views-of result outcome (steps? e)))])
    (if (steps? e) (append (drop-right e 1) (list new)) new)))

;; expression outcome any -> (listof expression)
(define (views-of e outcome after-steps?)
  (case (and (eq? (car outcome) 'opaque) (cdr outcome))
    [(values) `((call-with-values (lambda () ,e) list))]
    [(sequence) `((sequence->list ,e) (for/list ([item ,e]) item))]
    [(procedure) (if (and (not after-steps?) (pair? e) (pair? (car e))) '() `((,e) (,e 1)))]
    [(printable) `((format "~v" ,e))]
    [else (if (and (equal? outcome '(value . (void))) (not after-steps?))
              `((with-output-to-string (lambda () ,e)))
              '())]))

;; corpus expression [natural boolean] -> (or/c entry #f)
;; Runs it on the original, and keeps it if it shows something new or if `keep?` says so.
(define (try! corpus expression [most-turns USUAL-TURNS] [keep? #f])
  (define size (size-of expression))
  (cond [(or (> size LARGEST-EXPRESSION) (not (tests-project? corpus expression))) #f]
        [else
         (take-reached-sites!)
         (define-values (outcome turns) ((corpus-run corpus) expression most-turns))
         (define new (entry expression outcome (take-reached-sites!) turns size))
         (when (and (memq (car outcome) '(value raise opaque)) (or (news! corpus new) keep?))
           (add! corpus new keep?)
           (observe! corpus new most-turns keep?))
         new]))

;; corpus entry natural boolean -> void
(define (observe! corpus entry most-turns keep?)
  (define-values (GROWTH TOO-LARGE) (values 40 400))
  (for ([e (in-list (observations-of (entry-expression entry) (entry-outcome entry)))]
        #:when (< (size-of e) (+ (entry-size entry) GROWTH) TOO-LARGE))
    (try! corpus e most-turns keep?)))

;; (listof natural) -> natural
(define (hash-of-path sites)
  (for/fold ([code 0]) ([site (in-list sites)]) (bitwise-and (+ (* code 31) site) #xFFFFFFFFFFF)))

;; entry natural -> list
;; Gives all that could be new about it, for a corpus of so many entries.
(define (features-of entry count)
  (define-values (e outcome) (values (entry-expression entry) (entry-outcome entry)))
  (append (map (λ (site) (cons site (car outcome))) (entry-sites entry))
          (if (and (< count MOST-FOR-MARKS) (not (eq? (car outcome) 'raise)))
              (map (λ (mark) (list (head-of e) mark)) (marks-of outcome e))
              '())
          (if (and (< count MOST-FOR-PATHS) (eq? (car outcome) 'value))
              (list (vector (head-of e) (hash-of-path (entry-sites entry))))
              '())))

;; corpus entry -> boolean
;; A much shorter way to the same place is news too.
(define (news! corpus entry)
  (define seen (corpus-seen corpus))
  (for/fold ([new? #f]) ([feature (in-list (features-of entry (corpus-count corpus)))]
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

;; corpus natural -> (listof entry)
;; Gives those that reach the site, or else the nearest site that any does. Sites are numbered in
;; about the order of the text.
(define (entries-near corpus site)
  (define FARTHEST 150)
  (or (for*/or ([distance (in-range FARTHEST)] [sign (in-list '(-1 1))])
        (hash-ref (corpus-by-site corpus) (+ site (* sign distance)) #f))
      (corpus-entries corpus)))

;; list -> regexp
;; It matches any of the constants that is rare enough to tell, and nothing if there is none.
(define (pattern-for constants)
  (define words (for/list ([constant (in-list constants)]
                           #:when (or (char? constant) (string? constant) (symbol? constant))
                           #:unless (member constant '("" " " #\space "a")))
                  (regexp-quote (format "~a" constant))))
  (regexp (string-join (cons "$." words) "|")))

;; corpus list bytes -> (listof entry)
;; Gives those that call the function of this name, or hold one of the constants.
(define (entries-with corpus constants name)
  (define pattern (pattern-for constants))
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
  (define SIZE-OF-TURN 4)
  (define (some) (below (choose count (below count) (below (below count)))))
  (argmin (λ (entry) (+ (entry-size entry) (* SIZE-OF-TURN (entry-turns entry))))
          (for/list ([_ (choose 1 2)]) (list-ref entries (- count 1 (some))))))
