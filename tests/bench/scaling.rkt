#lang racket
;; How time and memory grow when an input is ten times the largest of its kind in real code, and what
;; one mutant costs beside a count.

(require "support/measure.rkt")

(define (repeated size piece) (string-append* (build-list size piece)))

(define (definition i)
  (format "(define (f~a x y)\n  (if (< x ~a) (f~a (+ x 1) y) (list x y \"text\")))\n" i i (max 0 (sub1 i))))

;; A name, the usual largest size, the text of a size, and the mutators.
(define shapes
  `(("file of 70-byte functions" 5000 ,(λ (n) (repeated n definition)) "default")
    ("definitions, with id swaps" 1000 ,(λ (n) (repeated n definition)) "ids")
    ("items in one list" 10000 ,(λ (n) (~a "(list" (repeated n (λ (i) (~a " x" i))) ")")) "swap-arguments")
    ("levels, in 200 forms" 45
     ,(λ (n) (repeated 200 (λ (i) (~a (repeated n (const "(let ([y 1]) ")) i (make-string n #\)) "\n"))))
     "default")))

(define (report name size text mutators)
  (display-to-file (~a "#lang racket\n" text) "a.rkt" #:exists 'replace)
  (define (command . arguments) `(,sxmut ,@arguments "-m" ,mutators))
  (define mutants (string->number (apply output-of (command "count" "a.rkt"))))
  (define costs
    (measure (list (command "count" "a.rkt")
                   (command "show" "a.rkt" (~a (sub1 mutants)))
                   (command "count" "--prune" "a.rkt")
                   (command "list" "--prune" "--sample" "10" "a.rkt"))))
  (apply print-row name size mutants
         (append (for/list ([cost costs]) (decimal (* 1000 (cost-seconds cost)) 0))
                 (list (decimal (apply max (map cost-megabytes costs)) 0)))))

(module+ main
  (print-heading "Input" "Size" "Mutants" "`count`, ms" "`show` of the last" "`count --prune`"
                 "`list --prune --sample 10`" "Peak MB")
  (with-scratch
   (λ ()
     (for* ([shape shapes] [factor '(1 10)])
       (match-define (list name size text mutators) shape)
       (report name (* factor size) (text (* factor size)) mutators)))))
