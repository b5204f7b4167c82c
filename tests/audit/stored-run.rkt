#lang racket
;; The mutants of a run, as its database has them.

(require db)

(provide (contract-out
          [struct mutant ([file natural?] [path string?] [index natural?] [status string?])]
          [open-run (-> path-string? connection?)]
          [kept-mutants (-> connection? (listof mutant?))]
          [mutant-text (-> connection? mutant? bytes?)]
          [class-of (-> string? string?)]))

(struct mutant (file path index status))

(define (open-run output-folder)
  (sqlite3-connect #:database (build-path output-folder "results.db") #:mode 'read-only))

;; They come in the order of their ids.
(define (kept-mutants store)
  (for/list ([row (query-rows store (~a "SELECT file, path, number, status FROM mutants JOIN files"
                                        " USING (file) WHERE status != 'pruned' ORDER BY id"))])
    (apply mutant (vector->list row))))

(define (mutant-text store chosen)
  (for/fold ([text (query-value store "SELECT text FROM files WHERE file = ?" (mutant-file chosen))])
            ([(start stop new)
              (in-query store
                        (~a "SELECT start, stop, text FROM edits WHERE file = ? AND number = ?"
                            " ORDER BY position DESC")
                        (mutant-file chosen) (mutant-index chosen))])
    (bytes-append (subbytes text 0 start) new (subbytes text stop))))

(define (class-of status)
  (case status
    [("killed" "timeout" "out-of-memory") "detected"]
    [("survived" "no-coverage") "undetected"]
    [else status]))
