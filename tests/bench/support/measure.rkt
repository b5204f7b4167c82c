#lang racket
;; Timing whole commands, and printing the results.

(provide (contract-out
          [sxmut string?]
          [struct cost ([seconds real?] [megabytes real?])]
          [measure (->* ((listof (listof path-string?))) (#:rounds exact-positive-integer?) (listof cost?))]
          [output-of (->* (string?) #:rest (listof path-string?) string?)]
          [with-scratch (-> (-> any) any)]
          [print-row (->* () #:rest list? void?)]
          [print-heading (->* () #:rest (listof string?) void?)]
          [median (-> (non-empty-listof real?) real?)]
          [decimal (-> real? natural? string?)]))

(define sxmut (path->string (path->complete-path (vector-ref (current-command-line-arguments) 0))))

(struct cost (seconds megabytes))

(define (program name) (or (find-executable-path name) (error 'bench "no ~a; run make deps" name)))

;; Bash does the timing, as Racket takes some 50 ms to start a process and notice its end.
(define timing "TIMEFORMAT=%3R; time LC_ALL=C \"$@\" >/dev/null 2>&1")

(define (cost-of command)
  (define peak (make-temporary-file))
  (define seconds (open-output-string))
  (parameterize ([current-error-port seconds])
    (apply system* (program "bash") "-c" timing "bash" (program "time") "-q" "-f" "%M" "-o" peak command))
  (begin0 (cost (string->number (string-replace (string-trim (get-output-string seconds)) "," "."))
                (/ (file->value peak) 1024.0))
          (delete-file peak)))

(define (median numbers) (list-ref (sort numbers <) (quotient (length numbers) 2)))

;; The commands take turns, so that a change in the machine's load falls on all of them.
(define (measure commands #:rounds [rounds 7])
  (for/list ([costs (apply map list (for/list ([_ rounds]) (map cost-of commands)))])
    (cost (median (map cost-seconds costs)) (apply max (map cost-megabytes costs)))))

(define (output-of name . arguments)
  (parameterize ([current-error-port (open-output-nowhere)])
    (string-trim (with-output-to-string (λ () (apply system* (program name) arguments))))))

(define (with-scratch work)
  (define folder (make-temporary-directory))
  (dynamic-wind void
                (λ () (parameterize ([current-directory folder]) (work)))
                (λ () (delete-directory/files folder))))

(define (print-row . cells)
  (printf "| ~a |\n" (string-join (map ~a cells) " | "))
  (flush-output))

(define (print-heading . cells)
  (newline)
  (apply print-row cells)
  (printf "|~a\n" (string-append* (map (const "---|") cells)))
  (flush-output))

(define (decimal number digits)
  (~r number #:precision (if (zero? digits) 0 (list '= digits))))
