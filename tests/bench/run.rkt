#lang racket
;; A whole `sxmut run`, set-up included, beside a cold `raco test` for each mutant at the same -j.
;;
;; The cold side is a sample, scaled up. It leaves out mutants that hang, so it is charged no
;; timeouts, while sxmut's side pays for all of its own. On a large program `fork` gets a sample
;; too, and bears its whole set-up on that.

(require racket/runtime-path "support/measure.rkt")

(define-runtime-path corpus "../../corpus")

;; A folder of corpus/, what `raco test` is given there, and the size of the cold sample.
(define programs
  '(("algorithms" "algorithms-test.rkt" 8) ("inventory" "tests" 6) ("typed" "points.rkt" 4)))

(define FORK-SAMPLE 100)

(define (seconds-of . command) (cost-seconds (first (measure (list command) #:rounds 1))))

;; Rows about the mutants that a runner has judged.
(define (query runner columns [condition "1"])
  (define sql (~a "SELECT " columns " FROM verdicts v JOIN mutants USING (id) JOIN files USING (file)"
                  " WHERE " condition " ORDER BY id"))
  (for/list ([line (string-split (output-of "sqlite3" (~a runner ".out/results.db") sql) "\n")])
    (string-split line "|")))

(define (total runner column [condition "1"])
  (string->number (caar (query runner (~a "total(" column ")") condition))))

;; The seconds of a run, and its number of mutants.
(define (run runner jobs . options)
  (define seconds
    (apply seconds-of "env" "-C" "program" sxmut "run" "--fresh" "--no-suggest" "--runner" runner "-j" (~a jobs)
           "--out" (path->complete-path (~a runner ".out")) options))
  (values seconds (exact-round (total runner 1))))

(define HANGS "v.status IN ('timeout', 'out-of-memory')")

;; Copies of the program, each with a mutant. Ids are hashes, so the first few are a fair sample.
(define (write-mutants! count)
  (for/list ([mutant (query "schemata" "path, number" (~a "NOT " HANGS))] [i count])
    (define copy (~a "cold-" i))
    (delete-directory/files copy #:must-exist? #f)
    (copy-directory/files "program" copy)
    (display-to-file (apply output-of "env" "-C" "program" sxmut "show" mutant)
                     (build-path copy (first mutant)) #:exists 'replace)
    copy))

(define (cold-seconds-a-mutant tests count jobs)
  (define copies (write-mutants! count))
  (display-lines-to-file copies "copies" #:exists 'replace)
  (/ (seconds-of "xargs" "-a" "copies" "-P" (~a jobs) "-I{}" "sh" "-c"
                 (~a "raco test {}/" tests " || true"))
     (length copies)))

;; Only a switched mutant has tests that are known to reach it.
(define (breakdown seconds jobs)
  (define parts
    (for/list ([condition (list (~a "reached_by != '[]' AND NOT " HANGS)
                                (~a "reached_by = '[]' AND NOT " HANGS)
                                HANGS)])
      (/ (total "schemata" "seconds" condition) jobs)))
  (for/list ([part (cons (- seconds (apply + parts)) parts)]) (decimal part 1)))

(define (compare folder tests sample jobs)
  (define-values (seconds mutants) (run "schemata" jobs))
  (define-values (fork-seconds fork-mutants) (run "fork" jobs "--sample" (~a FORK-SAMPLE)))
  (define cold (cold-seconds-a-mutant tests sample jobs))
  (define (speed-up seconds mutants) (decimal (/ (* cold mutants) seconds) 1))
  (apply print-row (~a "`" folder "`") mutants jobs (decimal (* cold mutants) 0)
         (speed-up fork-seconds fork-mutants) (speed-up seconds mutants) (decimal seconds 1)
         (breakdown seconds jobs)))

(module+ main
  (print-heading "Program" "Mutants" "`-j`" "Cold, s" "`fork`, times faster"
                 "`schemata`, times faster" "`schemata`, s" "of which set-up" "switched" "fallback"
                 "hangs")
  (for ([program programs] [turn (in-naturals)])
    (with-scratch
     (λ ()
       (copy-directory/files (build-path corpus (first program)) "program")
       (when (zero? turn) ; sxmut's first run on a machine also compiles its worker
         (run "fork" 1 "--sample" "1"))
       (for ([jobs '(1 2)])
         (apply compare (append program (list jobs))))))))
