#lang racket
;; How many mutants of the installed Racket's sources compile, before and after pruning, and what
;; pruning costs. SEED=N draws another sample. Each mutant's fate goes to prune.log, beside sxmut.

(require compiler/compilation-path racket/runtime-path setup/dirs "support/measure.rkt"
         "support/mutants.rkt")

(define-runtime-path judge "../judges/compiles.rkt")
(define root (path->string (find-share-dir)))

;; Each mutant is a whole module to compile, so these set the time that the benchmark takes.
(define largest-bytes 8192)
(define untyped-size 1000)
(define typed-size 200)

;; A file that has been compiled is known to compile as it is.
(define files
  (for/list ([path (in-directory root)]
             #:when (regexp-match? #rx"[.]rkt$" path)
             #:when (<= (file-size path) largest-bytes)
             #:when (file-exists? (get-compilation-bytecode-file path)))
    path))

(define (typed? path) (regexp-match? #px#"(?m:^#lang typed/(?!\\S*no-check))" (file->bytes path)))

(define (fate mutant) (hash-ref mutant 'pruned "kept"))
(define (with-fate name mutants) (filter (λ (mutant) (equal? (fate mutant) name)) mutants))
(define (share-compiling mutants) (share (count compiles? mutants) (length mutants)))

(define (print-shares name mutants)
  (define kept (with-fate "kept" mutants))
  (print-row name (share-compiling mutants) (share (length kept) (length mutants))
             (share-compiling kept) (share-compiling (with-fate "syntax" mutants))))

(define (enclosing-form mutant)
  (match (hash-ref mutant 'why)
    [(regexp #rx", in (`.*`)$" (list _ form)) form]
    [_ "none"]))

(define (reason mutant) (regexp-replace #rx", in `.*`$" (hash-ref mutant 'why) ""))

(define (print-forms mutants)
  (define groups (group-by enclosing-form (with-fate "syntax" mutants)))
  (define-values (largest others) (split-at (sort groups > #:key (curry count compiles?)) 10))
  (print-heading "Pruned as `syntax`, in" "Compile" "Commonest reason of those")
  (for ([group (append largest (list (append* others)))]
        [name (append (map (compose enclosing-form first) largest) '("all others"))])
    (define reasons (group-by values (map reason (filter compiles? group))))
    (print-row name (share-compiling group) (if (empty? reasons) "" (first (argmax length reasons))))))

(define (print-whole-corpus)
  (define commands
    (for/list ([options '(() ("--prune"))])
      `(,sxmut "count" "-m" "default" ,@options "--exclude" "*.rktl" "--exclude" "*.s[cslp]*" ,root)))
  (match-define (list all kept) (map (λ (command) (string->number (apply output-of command))) commands))
  (match-define (list plain pruning) (map cost-seconds (measure commands)))
  (print-heading "Kept, of all files" "`count`, s" "`count --prune`, s" "Ratio")
  (print-row (share kept all) (decimal plain 2) (decimal pruning 2) (decimal (/ pruning plain) 2)))

(module+ main
  (define-values (typed-files untyped-files) (partition typed? files))
  (define drawn-typed (sample typed-size (list* "-m" "default" typed-files)))
  (define mutants (judged (list "racket" judge) (append drawn-typed (sample untyped-size (list* "-m" "default" untyped-files)))))
  (define-values (typed untyped) (split-at mutants (length drawn-typed)))
  (write-log "prune.log" mutants)
  (printf "Racket ~a, seed ~a, ~a untyped and ~a typed files of at most ~a bytes\n"
          (version) seed (length untyped-files) (length typed-files) largest-bytes)
  (print-heading "Code" "Compile, of all" "Kept" "Compile, of the kept" "Compile, of `syntax`")
  (print-shares "untyped" untyped)
  (print-shares "Typed Racket" typed)
  (print-forms mutants)
  (print-whole-corpus))
