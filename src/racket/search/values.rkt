#lang racket/base
;; Finds the expression that makes a value.

(require racket/list "expressions.rkt")
(provide value->expression)

(define LARGEST-VALUE 1200)

;; any -> any
(define (atom? value)
  (or (number? value) (char? value) (boolean? value) (null? value) (keyword? value) (bytes? value)
      (and (symbol? value) (symbol-interned? value))))

;; any -> natural
;; Its parts do not count.
(define (own-size value)
  (if (or (string? value) (bytes? value) (number? value)) (size-of value) 2))

;; (listof expression) -> (listof expression)
(define (in-fixed-order items) (sort items string<? #:key (λ (e) (format "~s" e)) #:cache-keys? #t))

;; expression expression -> expression
(define (pair-of a b)
  (cond [(and (literal? a) (literal? b)) (quoted (cons (literal-value a) (literal-value b)))]
        [(equal? b ''()) (list 'list a)]
        [(form? b '(list)) (list* 'list a (cdr b))]
        [else (list 'cons a b)]))

;; hash (any -> expression) -> expression
(define (table-call table convert)
  (define entries (in-fixed-order (hash-map table (λ (key item) (map convert (list key item))))))
  (define kind (cond [(hash-eq? table) 'hasheq] [(hash-eqv? table) 'hasheqv] [else 'hash]))
  (if (immutable? table)
      (cons kind (append* entries))
      (list (maker-of kind) (foldr pair-of ''() (map (λ (entry) (apply pair-of entry)) entries)))))

;; symbol -> symbol
(define (maker-of name) (string->symbol (format "make-~a" name)))

;; any (or/c procedure #f) -> list
;; A teaching language adds a last field that its constructor does not take.
(define (fields-for structure make)
  (define fields (cdr (vector->list (struct->vector structure))))
  (if (and make (pair? fields) (not (procedure-arity-includes? make (length fields) #t)))
      (drop-right fields 1)
      fields))

;; any (any -> expression) (symbol -> any) -> (or/c expression #f)
;; Gives a call of the value's constructor.
(define (constructor-call value convert find)
  (define name (and (struct? value) (not (procedure? value)) (object-name value)))
  (cond [(vector? value) (cons 'vector (map convert (vector->list value)))]
        [(box? value) (list 'box (convert (unbox value)))]
        [(hash? value) (table-call value convert)]
        [(and (path? value) (relative-path? value)) (list 'string->path (path->string value))]
        [(and (find 'set?) ((find 'set?) value))
         (cons 'set (in-fixed-order (map convert ((find 'set->list) value))))]
        [(symbol? name) (define maker (if (find (maker-of name)) (maker-of name) name))
                        (cons maker (map convert (fields-for value (find maker))))]
        [else #f]))

;; any (symbol -> any) -> (or/c (list expression) #f)
;; `find` gives the function that a name has in the test file, or #f.
(define (value->expression value find)
  (define size 0)
  (let/ec escape
    (define (convert value)
      (set! size (+ size (own-size value)))
      (cond [(> size LARGEST-VALUE) (escape #f)]
            [(pair? value) (pair-of (convert (car value)) (convert (cdr value)))]
            [(string? value) (string->immutable-string value)]
            [(atom? value) (quoted value)]
            [(void? value) '(void)]
            [(eof-object? value) 'eof]
            [else (define call (constructor-call value convert find))
                  (if (and call (find (car call))) call (escape #f))]))
    (list (convert value))))
