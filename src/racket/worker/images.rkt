#lang racket/base
;; Defines the names that src/select/wxme.rkt gives to a file's images. As in DrRacket, the code holds
;; the objects themselves.

(require (for-syntax racket/base (only-in '#%unsafe unsafe-get-place-table)))
(provide define-images)

(define-syntax (define-images form)
  (define word (cadr (syntax->list form)))
  (define hex (substring (symbol->string (syntax-e word)) 1))
  (define images ((hash-ref (unsafe-get-place-table) 'sxmut-images) hex))
  #`(begin
      #,@(for/list ([image (in-list images)] [number (in-naturals 1)])
           #`(define-syntax (#,(datum->syntax word (string->symbol (format "«image-~a»" number))) _)
               #''#,image))))
