#lang racket/base
;; A program's forms as syntax, and the code in which src/engine/tree_code.h refers to their parts.

(require racket/match)
(provide make-tree decode make-encoder)

;; `items` keeps the items of each list that a path has led through.
(struct tree (forms items))

;; syntax -> tree
(define (make-tree forms) (tree forms (make-hasheq)))

;; syntax -> (listof syntax); a dotted list's tail comes last, and an atom has none.
(define (items-of stx)
  (or (syntax->list stx)
      (let loop ([rest (syntax-e stx)])
        (match rest
          [(cons item more) (cons item (loop more))]
          [(? syntax?) (if (pair? (syntax-e rest)) (loop (syntax-e rest)) (list rest))]
          [_ '()]))))

(define (node-at in path)
  (for/fold ([stx (tree-forms in)]) ([position (in-vector path)])
    (vector-ref (hash-ref! (tree-items in) stx (λ () (list->vector (items-of stx)))) position)))

;; tree code -> syntax; something new has the context, location and properties of its place.
(define (decode in code)
  (let loop ([code code] [place #f])
    (define (new datum) (datum->syntax place datum place place))
    (define (parts codes) (for/list ([code (in-list codes)]) (loop code place)))
    (match code
      [(? vector?) (node-at in code)]
      [`(at ,path ,code) (loop code (node-at in path))]
      [`(list . ,codes) (new (parts codes))]
      [`(list* . ,codes) (new (apply list* (parts codes)))]
      [(list 'quote datum) (new datum)])))

;; tree -> (syntax -> code)
(define (make-encoder in)
  (define paths (make-hasheq))
  (let note ([stx (tree-forms in)] [reversed '()])
    (for ([item (in-list (items-of stx))] [position (in-naturals)])
      (hash-set! paths item (cons position reversed))
      (note item (cons position reversed))))
  (define (encode stx)
    (cond [(hash-ref paths stx #f) => (λ (reversed) (list->vector (reverse reversed)))]
          [(pair? (syntax-e stx)) (cons (if (syntax->list stx) 'list 'list*) (map encode (items-of stx)))]
          [else (list 'quote (syntax->datum stx))]))
  encode)
