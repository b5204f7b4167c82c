#lang racket
;; racket compare-with-model.rkt N: on a seeded sample of N of Racket's own files, sxmut must list the
;; model's mutants, with edits that Racket reads as them. Prints how many mutants it compared.

(require json setup/dirs "model.rkt")
(provide code-set sample)

(define (output-of . arguments)
  (with-output-to-bytes
   (λ () (unless (apply system* (find-executable-path "sxmut") arguments) (error 'sxmut "~a" arguments)))))

(define (expect what wanted got)
  (unless (equal? wanted got) (error 'expect "~a\n  wanted ~.a\n  got    ~.a" what wanted got)))

(define (datums bytes) (port->list read (open-input-bytes bytes)))
(define (records bytes) (port->list read-json (open-input-bytes bytes)))

(define code-set
  '("arithmetic-op-swap" "boolean-op-swap" "comparison-op-swap" "negate-conditionals" "force-conditionals"
    "replace-constants/similar" "swap-arguments" "begin-drop" "data-accessor-swap" "nested-list-construction-swap"
    "class-method-publicity-swap" "delete-super-new" "add-extra-class-method" "replace-class-parent" "swap-class-initializers"))
(define other-code
  '("replace-constants/type-level" "delete-begin-result-expr" "top-level-id-swap" "method-id-swap" "field-id-swap"))
(define type-set
  '("complex-type->Any" "function-arg-swap" "function-result-swap" "struct-field-swap" "class-field-swap" "GTP-base-type->Any"))
(define settings
  `((,code-set "all" "any") (,(reverse code-set) "define-body" "untyped") (,other-code "any-define-body" "any") (,type-set "all" "any")))

;; The text of one top-level form after the edits, which must be sorted, disjoint and inside it.
(define (edited-form source form edits)
  (define start (sub1 (syntax-position form)))
  (define end (+ start (syntax-span form)))
  (for/fold ([text #""] [at start] #:result (bytes-append text (subbytes source at end))) ([edit edits])
    (match-define (hash-table ['start from] ['end to] ['text new]) edit)
    (unless (<= at from to end) (error 'edit "~a-~a is out of order or outside its form, ~a-~a" from to start end))
    (values (bytes-append text (subbytes source at from) (string->bytes/utf-8 new)) to)))

(define (check-mutants-of path names top-level expressions)
  (define source (file->bytes path))
  (define forms (source-forms source))
  (define options (list "-m" (string-join names ",") "--top-level" top-level "--expressions" expressions path))
  (define wanted (program-mutants names (map syntax->datum forms) #:top-level top-level #:expressions expressions))
  (define got (records (apply output-of "list" "--format" "jsonl" options)))
  (define comparable (if (equal? expressions "untyped") strip-annotations values))
  (for ([w wanted] [g got] [index (in-naturals)])
    (define form (list-ref forms (mutant-position w)))
    (expect "index and mutator" (list index (mutant-mutator w)) (list (hash-ref g 'index) (hash-ref g 'mutator)))
    (define text (edited-form source form (hash-ref g 'edits)))
    (define reread (map comparable (datums text)))
    (unless (equal? reread (list (comparable (mutant-form w))))
      (expect (~a "mutant " index) (~s (list (comparable (mutant-form w)))) (~s reread)))
    (when (regexp-match? #rx"-op-swap$|^negate" (mutant-mutator w))
      (expect (~a "mutant " index " keeps the layout: line ends")
              (length (regexp-match* #rx#"\n" (edited-form source form '())))
              (length (regexp-match* #rx#"\n" text)))))
  (expect "number of mutants listed" (length wanted) (length got))
  (expect "count" (list (length wanted)) (datums (apply output-of "count" options)))
  (length wanted))

(define (sample size)
  (random-seed 1)
  (define all (sort (filter (λ (path) (regexp-match? #rx"[.]rkt$" path))
                            (sequence->list (in-directory (find-share-dir))))
                    path<?))
  (for/list ([path (sequence-filter (λ (path) (and (< 300 (file-size path) 8000) (source-forms (file->bytes path))))
                                    (shuffle all))]
             [_ size])
    path))

(module+ main
  (for*/sum ([path (sample (string->number (vector-ref (current-command-line-arguments) 0)))]
             [setting settings])
    (with-handlers ([exn:fail? (λ (e) (error 'model "~a ~a: ~a" path (cdr setting) (exn-message e)))])
      (apply check-mutants-of path setting))))
