#lang racket
;; Given pairs of files, one of rules and one of datums, writes for each pair, each rule and each
;; datum the list of its variants, or `error`. Patterns, templates and functions are Racket's own.
(require syntax/parse)

(define-namespace-anchor here)

(define-syntax-rule (define-constant-mutator (name value) [pattern #:-> result] ...)
  (λ (value)
    (if (list? value) '() (append (match value [pattern (list result)] [_ '()]) ...))))

(define-syntax define-simple-mutator
  (syntax-rules ()
    [(_ (name stx) #:pattern pattern directive ... body)
     (λ (datum)
       (define stx (datum->syntax #'here datum))
       (define made (syntax-parse stx [pattern directive ... body] [_ empty-stream]))
       (map syntax->datum (if (syntax? made) (list made) (stream->list made))))]))

(define (judge rules datums)
  (for/list ([rule (eval `(list ,@rules) (namespace-anchor->namespace here))])
    (for/list ([datum datums])
      (with-handlers ([exn:fail? (λ (_) 'error)])
        (remove* (list datum) (rule datum))))))

(for ([pair (in-slice 2 (current-command-line-arguments))])
  (writeln (apply judge (map file->list pair))))
