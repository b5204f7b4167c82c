#lang racket
;; Counting and listing every mutant of the installed Racket's sources, beside wc -w.

(require racket/runtime-path setup/dirs "support/measure.rkt")

(define-runtime-path read-all "support/read-all.rkt")
(define root (path->string (find-share-dir)))
(define files
  (for/list ([path (in-directory root)] #:when (regexp-match? #rx"[.]rkt$" path)) path))

(define (write-file-list)
  (display-lines-to-file (map path->bytes files) "files" #:separator "\0"))

(define only-rkt '("--exclude" "*.rktl" "--exclude" "*.s[cslp]*"))
(define (command . arguments) `(,sxmut ,@arguments ,@only-rkt ,root))
(define (count . options) (string->number (apply output-of (apply command "count" options))))

;; Each row is a command's name, its options, and the options of its own.
(define rows
  '(("count" ("-m" "code") ())
    ("count" ("-m" "code") ("-j" "1"))
    ("count" () ())
    ("count" () ("-j" "1"))
    ("count" ("--prune") ())
    ("list" ("-m" "code") ("--format" "jsonl"))
    ("list" () ("--format" "jsonl"))))

(module+ main
  (printf "~a files, ~a MB, ~a processors\n" (length files)
          (decimal (/ (apply + (map file-size files)) 1e6) 1) (processor-count))
  (with-scratch
   (λ ()
     (write-file-list)
     (match-define (cons wc costs)
       (measure (cons '("wc" "-w" "--files0-from=files")
                      (for/list ([row rows]) (apply command (flatten row))))))
     (define (report name cost mutants)
       (print-row name (or mutants "") (decimal (cost-seconds cost) 2)
                  (decimal (/ (cost-seconds cost) (cost-seconds wc)) 2)
                  (if mutants (decimal (/ mutants (cost-seconds cost) 1e6) 1) "")
                  (decimal (cost-megabytes cost) 0)))
     (print-heading "Command" "Mutants" "Seconds" "Times `wc -w`" "Million a second" "Peak MB")
     (report "`LC_ALL=C wc -w`" wc #f)
     (report "Racket's `read-syntax`" (first (measure `(("racket" ,read-all "files")) #:rounds 1)) #f)
     (for ([row rows] [cost costs])
       (report (~a "`" (string-join (flatten row)) "`") cost (apply count (second row)))))))
