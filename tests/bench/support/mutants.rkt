#lang racket
;; Drawing mutants of installed sources, and having a judge say whether each compiles.

(require json "measure.rkt")

(provide (contract-out
          [seed string?]
          [sample (-> natural? (listof path-string?) (listof hash?))]
          [judged (-> (listof path-string?) (listof hash?) (listof hash?))]
          [compiles? (-> hash? boolean?)]
          [share (-> natural? natural? string?)]
          [write-log (-> string? (listof hash?) void?)]))

(define seed (or (getenv "SEED") "2024"))
(define BATCH-SIZE 100)

;; The operands are paths and further options.
(define (sample size operands)
  (define lines
    (apply output-of sxmut "list" "--explain" "--format" "jsonl" "--sample" (~a size) "--seed" seed
           operands))
  (map string->jsexpr (string-split lines "\n")))

(define (text-of mutant)
  (for/foldr ([text (file->bytes (hash-ref mutant 'file))]) ([edit (hash-ref mutant 'edits)])
    (bytes-append (subbytes text 0 (hash-ref edit 'start))
                  (string->bytes/utf-8 (hash-ref edit 'text))
                  (subbytes text (hash-ref edit 'end)))))

;; One process compiles a batch of neighbours, which need the same libraries.
(define (judged-batch judge mutants)
  (define input
    (bytes-append* (for/list ([mutant mutants])
                     (bytes-append (string->bytes/utf-8 (hash-ref mutant 'file)) #"\0" (text-of mutant) #"\0"))))
  (define answers
    (parameterize ([current-input-port (open-input-bytes input)])
      (string-split (apply output-of judge) "\n" #:trim? #f)))
  (map (λ (mutant answer) (hash-set mutant 'answer answer)) mutants answers))

;; The judge is a command. Each mutant gets its answer.
(define (judged judge mutants)
  (define processors (make-semaphore (processor-count)))
  (append-map force (for/list ([batch (in-slice BATCH-SIZE mutants)])
                      (delay/thread (call-with-semaphore processors (λ () (judged-batch judge batch)))))))

(define (compiles? mutant) (equal? (hash-ref mutant 'answer) "ok"))

(define (share part whole) (~a (decimal (/ (* 100 part) (max whole 1)) 1) "% (" part " of " whole ")"))

(define (log-line mutant)
  (define (field name) (hash-ref mutant name ""))
  (~a (field 'file) ":" (field 'line) ": #" (field 'index) " " (field 'description)
      "\t" (hash-ref mutant 'pruned "kept") "\t" (field 'why) "\t" (field 'answer)))

;; The file stands beside sxmut.
(define (write-log name mutants)
  (display-lines-to-file (map log-line mutants) (build-path (path-only sxmut) name) #:exists 'replace))
