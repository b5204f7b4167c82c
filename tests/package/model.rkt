#lang racket
;; In 50 of Racket's own modules, every mutant of the set `code` is the model's. Pairs of mutants read
;; as their text does.

(require rackunit sxmut (prefix-in model: "../judges/model.rkt")
         (only-in "../judges/compare-with-model.rkt" code-set sample))

(define engine (make-engine "code"))
(define (body stx) (rest (fourth (syntax->datum stx))))
(define (forms-in text) (map syntax->datum (model:source-forms text)))

(define modules (sample 50))

(test-case "single mutants"
  (define compared
    (for/sum ([path modules])
      (define program (read-program path))
      (define forms (forms-in (file->bytes path)))
      (define wanted (model:program-mutants code-set forms #:top-level "all" #:expressions "any"))
      (check-equal? (map mutant-mutator (stream->list (in-mutants program engine))) (map model:mutant-mutator wanted))
      (for ([w wanted] [index (in-naturals)])
        (match-define (mutated stx n) (mutate program index engine))
        (unless (and (= n (add1 index))
                     (equal? (body stx) (list-set forms (model:mutant-position w) (model:mutant-form w))))
          (fail (format "~a: mutant ~a" path index))))
      (length wanted)))
  (check > compared 5000))

(test-case "pairs of nearby mutants"
  (define made
    (for*/sum ([path modules]
               [program (in-value (read-program path))]
               [_ 10]
               [index (in-value (random (add1 (count-mutants program))))]
               [m (in-value (with-handlers ([exn:fail:sxmut? (λ (e) #f)])
                              (mutant-ref program (list index (+ index 1 (random 20))))))]
               #:when m)
      (check-equal? (body (mutant-syntax m)) (forms-in (string->bytes/utf-8 (mutant-text m))))
      1))
  (check > made 100))
