#lang racket/base
;; Counting mutants, and getting one or all.

(require racket/contract/base racket/list racket/match racket/sequence racket/stream racket/string
         "engine.rkt" "library.rkt" "program.rkt" "tree.rkt")

(define program/c
  (flat-named-contract 'program/c
                       (or/c program? path-string? (λ (v) (and (syntax? v) (syntax->list v) #t)))))
(define index/c
  (flat-named-contract 'index/c (or/c exact-nonnegative-integer? (non-empty-listof exact-nonnegative-integer?))))
(define name/c (and/c string? #px"^[^-,\\s\0][^,\\s\0]*$"))

(provide program/c index/c program? engine? mutator? mutant?
         (struct-out mutated)
         exn:fail:sxmut? exn:fail:sxmut-kind
         (contract-out
          [read-program (-> path-string? program?)]
          [make-engine (->* ()
                            ((or/c string? (listof (or/c name/c mutator?)))
                             #:top-level (apply or/c top-level-selectors)
                             #:expressions (apply or/c expression-selectors))
                            engine?)]
          [rename mutator make-mutator (-> string? (-> syntax? (sequence/c syntax?)) mutator?)]
          [count-mutants (->* (program/c) (engine?) exact-nonnegative-integer?)]
          [mutate (->* (program/c index/c) (engine?) mutated?)]
          [mutant-ref (->* (program/c index/c) (engine?) (or/c mutant? #f))]
          [in-mutants (->* (program/c) (engine?) stream?)]
          [mutant-index (-> mutant? index/c)]
          [mutant-id (-> mutant? string?)]
          [mutant-mutator (-> mutant? string?)]
          [mutant-description (-> mutant? string?)]
          [mutant-text (-> mutant? string?)]
          [mutant-syntax (-> mutant? syntax?)]
          [mutant-form (-> mutant? syntax?)]
          [mutant-srcloc (-> mutant? srcloc?)]))

(struct mutated (stx new-counter) #:transparent)

;; `path` leads to the node that is changed, or to the first of them.
(struct mutant (program engine index id mutator description path)
  #:property prop:custom-write
  (λ (m out mode) (fprintf out "#<mutant ~a: ~a>" (mutant-index m) (mutant-description m))))

(define default-engine (make-engine))

;; The library takes an index of up to 63 bits, and no program has nearly so many mutants.
(define (indexes-of index)
  (sort (for/list ([i (flatten index)]) (min i (expt 2 60))) <))

(define (count-mutants given [e default-engine])
  (first (ask-engine e (->program given) '(count))))

(define (mutants-from p e start limit)
  (for/list ([fields (ask-engine e p (list 'mutants start limit))])
    (apply mutant p e fields)))

;; Gives the answer to `forms` or `text`, or #f past the last mutant.
(define (ask-for what p e index)
  (define indexes (indexes-of index))
  (define answer (ask-engine e p (cons what (remove-duplicates indexes))))
  (cond [(null? answer) #f]
        [(and (first answer) (not (check-duplicates indexes))) (first answer)]
        [else (raise-sxmut-error 'overlap
                                 (for/list ([i indexes]) (mutant-srcloc (mutant-ref p i e)))
                                 (format "the edits of mutants ~a overlap" indexes))]))

(define (mutate given index [e default-engine])
  (define p (->program given))
  (match (ask-for 'forms p e index)
    [#f (mutated (program-syntax p #()) (count-mutants p e))]
    [code (mutated (program-syntax p code) (add1 (last (indexes-of index))))]))

(define (mutant-ref given index [e default-engine])
  (define p (->program given))
  (define indexes (indexes-of index))
  (define parts (append-map (λ (i) (mutants-from p e i 1)) indexes))
  (define (joined field separator) (string-join (map field parts) separator))
  (if (list? index)
      (and (ask-for 'text p e index)
           (mutant p e indexes (joined mutant-id "+") (joined mutant-mutator "+")
                   (joined mutant-description "; ") (mutant-path (first parts))))
      (and (pair? parts) (first parts))))

;; Each request reads the text again, so the mutants come in growing batches.
(define (in-mutants given [e default-engine])
  (define p (->program given))
  (let batch ([start 0] [size 64])
    (let loop ([left (mutants-from p e start size)] [seen 0])
      (cond [(pair? left) (stream-cons (first left) (loop (rest left) (add1 seen)))]
            [(= seen size) (batch (+ start size) (min (* 2 size) 4096))]
            [else empty-stream]))))

(define (ask-of what m) (ask-for what (mutant-program m) (mutant-engine m) (mutant-index m)))

(define (mutant-syntax m) (program-syntax (mutant-program m) (ask-of 'forms m)))

(define (mutant-text m)
  (if (program-name (mutant-program m))
      (ask-of 'text m)
      (bytes->string/utf-8 (written (syntax->datum (mutant-syntax m))))))

(define (mutant-form m) (decode (program-tree (mutant-program m)) (vector (vector-ref (mutant-path m) 0))))

(define (mutant-srcloc m) (srcloc-of (decode (program-tree (mutant-program m)) (mutant-path m))))
