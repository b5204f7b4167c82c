#lang racket
;; Judges a seeded sample of a finished run again, with a cold `raco test` in bubblewrap, and prints
;; each disagreement. It shares no code with sxmut: it only reads the run's database.

(require db racket/runtime-path setup/getinfo)

(define-runtime-path compiles "module-compiles.rkt")

(define-values (sample-size seed results) (values 100 0 "sxmut.out"))

(define-values (project targets)
  (command-line
   #:once-each
   ["--sample" count "How many mutants to judge" (set! sample-size (string->number count))]
   ["--seed" number "Which sample to draw" (set! seed (string->number number))]
   ["--from" folder "The run's output folder" (set! results folder)]
   #:args (folder . tests) (values (normalize-path folder) (if (null? tests) '(".") tests))))

;; ---- The run

(struct mutant (file path index status))

(define store
  (sqlite3-connect #:database (path->complete-path (build-path results "results.db") project)
                   #:mode 'read-only))

;; -> (listof mutant)
(define (sample)
  (for ([(path text) (in-query store "SELECT path, text FROM files")]
        #:unless (equal? text (file->bytes (build-path project path))))
    (raise-user-error 'audit "~a has changed since the run" path))
  (define all
    (for/list ([row (query-rows store (~a "SELECT file, path, number, status FROM mutants JOIN files"
                                          " USING (file) WHERE status != 'pruned' ORDER BY id"))])
      (apply mutant (vector->list row))))
  (when (or (null? all) (ormap (λ (next) (equal? (mutant-status next) "pending")) all))
    (raise-user-error 'audit "the run has no verdicts, or is not finished"))
  (random-seed seed)
  (take (shuffle all) (min sample-size (length all))))

;; mutant -> bytes
(define (text-of chosen)
  (for/fold ([text (file->bytes (build-path project (mutant-path chosen)))])
            ([(start stop new)
              (in-query store
                        (~a "SELECT start, stop, text FROM edits WHERE file = ? AND number = ?"
                            " ORDER BY position DESC")
                        (mutant-file chosen) (mutant-index chosen))])
    (bytes-append (subbytes text 0 start) new (subbytes text stop))))

;; mutant -> (or/c string #f)
(define (killing-file chosen)
  (query-maybe-value
   store (~a "SELECT tests.file FROM mutants JOIN verdicts USING (id), json_each(killed_by)"
             " JOIN tests ON test = value WHERE mutants.file = ? AND number = ? AND tests.file != ''"
             " LIMIT 1")
   (mutant-file chosen) (mutant-index chosen)))

;; string -> string
(define (class-of status)
  (case status
    [("killed" "timeout" "out-of-memory") "detected"]
    [("survived" "no-coverage") "undetected"]
    [else status]))

;; ---- Cold trials. A copy is a folder with `project`, `addons` and `tmp` in it.

(define addons (find-system-path 'addon-dir))
(define MOST-KIBIBYTES (* 4 1024 1024))

;; string path-string ... -> boolean
(define (succeeds? name . arguments)
  (define program (or (find-executable-path name) (raise-user-error 'audit "~a is missing" name)))
  (parameterize ([current-input-port (open-input-string "")])
    (apply system* program arguments)))

;; path real path-string ... -> boolean
;; Runs a command that sees the copy at the project's own path, and can change nothing else.
(define (passes-in? copy seconds . command)
  (define own-addons (if (directory-exists? addons) addons (build-path copy "addons")))
  (apply succeeds? "timeout" "--foreground" "-s" "KILL" (~a (exact-ceiling seconds))
         "bwrap" "--ro-bind" "/" "/" "--dev" "/dev" "--unshare-pid" "--die-with-parent"
         "--bind" copy copy "--bind" (build-path copy "project") project
         "--bind" (build-path copy "addons") own-addons "--setenv" "PLTADDONDIR" own-addons
         "--setenv" "TMPDIR" (build-path copy "tmp") "--chdir" project
         "sh" "-c" (~a "ulimit -v " MOST-KIBIBYTES "; exec \"$@\"") "sh" command))

;; path real [(listof string)] -> boolean
(define (tests-pass? copy seconds [tests targets])
  (apply passes-in? copy seconds "raco" "test" "--make" tests))

;; path -> void
(define (link-collections! copy)
  (for ([file (in-directory project)]
        #:when (equal? (file-name-from-path file) (build-path "info.rkt")))
    (define folder (path-only file))
    (match ((get-info/full folder) 'collection (const #f))
      ['multi (passes-in? copy 60 "raco" "link" "--root" folder)]
      [(? string? name) (passes-in? copy 60 "raco" "link" "--name" name folder)]
      [_ (void)])))

;; path -> real
(define (unmutated-seconds copy)
  (define-values (start log) (values (current-inexact-milliseconds) (open-output-string)))
  (unless (parameterize ([current-output-port log] [current-error-port log]) (tests-pass? copy 3600))
    (raise-user-error 'audit "`raco test` fails without any mutant:\n~a" (get-output-string log)))
  (/ (- (current-inexact-milliseconds) start) 1000))

;; path -> real
;; Makes the unmutated copy, and gives a mutant's seconds: the documented cap, and time to compile.
(define (prepare! copy)
  (make-directory* (build-path copy "tmp"))
  (succeeds? "cp" "-a" project (build-path copy "project"))
  (if (directory-exists? addons)
      (succeeds? "cp" "-a" addons (build-path copy "addons"))
      (make-directory (build-path copy "addons")))
  (succeeds? "find" (build-path copy "project") "-name" "*.zo" "-delete")
  (link-collections! copy)
  (define with-compiling (unmutated-seconds copy))
  (+ with-compiling (* 4 (unmutated-seconds copy)) 2))

;; path (path -> any) -> any
(define (call-with-copy original use)
  (define copy (make-temporary-directory #:base-dir (path-only original)))
  (succeeds? "cp" "-aT" original copy)
  (begin0 (parameterize ([current-output-port (open-output-nowhere)]
                         [current-error-port (open-output-nowhere)])
            (use copy))
          (delete-directory/files copy)))

;; mutant bytes (or/c string #f) path real -> string
;; A file that passes alone without the mutant is tried first, as its failure spares the rest.
(define (cold-class chosen text first original seconds)
  (define (fails? . tests)
    (call-with-copy
     original
     (λ (copy)
       (display-to-file text (build-path copy "project" (mutant-path chosen)) #:exists 'replace)
       (and (not (tests-pass? copy seconds tests))
            (if (passes-in? copy seconds "racket" compiles (mutant-path chosen))
                "detected"
                "compile-error")))))
  (or (and first (fails? first)) (apply fails? targets) "undetected"))

;; (listof mutant) path -> natural
(define (count-disagreements mutants scratch)
  (define original (build-path scratch "original"))
  (define seconds (prepare! original))
  (define processors (make-semaphore (processor-count)))
  (define known (make-hash))
  (define (passes-alone? file)
    (hash-ref! known file
               (λ () (call-with-copy original (λ (copy) (tests-pass? copy seconds (list file)))))))
  (define trials
    (for/list ([chosen mutants])
      (define text (text-of chosen))
      (define killer (and (equal? targets '(".")) (killing-file chosen)))
      (delay/thread
       (call-with-semaphore
        processors
        (λ () (cold-class chosen text (and killer (passes-alone? killer) killer) original seconds))))))
  (for/sum ([chosen mutants] [trial trials]
            #:unless (equal? (force trial) (class-of (mutant-status chosen))))
    (printf "~a #~a: ~a in the run, but ~a by `raco test`\n"
            (mutant-path chosen) (mutant-index chosen) (mutant-status chosen) (force trial))
    (flush-output)
    1))

(define mutants (sample))
(define scratch (make-temporary-directory))
(define disagreements
  (dynamic-wind void
                (λ () (count-disagreements mutants scratch))
                (λ () (delete-directory/files scratch))))
(printf "~a of ~a verdicts agree\n" (- (length mutants) disagreements) (length mutants))
(exit (if (zero? disagreements) 0 1))
