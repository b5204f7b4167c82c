#lang racket/base
;; The worker that grades. It builds the solution once and forks for each submission, which forks for
;; its trials. src/racket/grader.c has the requests.

(require (only-in racket/list remove-duplicates)
         "build.rkt" "graded.rkt" "messages.rkt" "placements.rkt" "project.rkt" "raco.rkt"
         (only-in "schemata.rkt" first-line)
         "setting.rkt" "slots.rkt" "stale.rkt" "submission.rkt" "system.rkt" "testing.rkt")

(define solution
  (let-values ([(tests _first _tentative?) (read-tests)])
    (map (λ (test) (project-path (car test))) tests)))

;; The files of the submission in hand.
(define own-files '())

(set-box! on-read (λ (file module)
                    (cond [(member file own-files) (fit-to-solution file module solution)]
                          [(member file solution) (with-exports module)]
                          [else module])))

;; (-> any) -> any
;; A failure ends the process.
(define (compiling thunk)
  (define (refuse raised)
    (define message (if (exn? raised) (exn-message raised) (format "~s" raised)))
    (say 'reason (first-line message))
    (end-process (status->code 'compile-error)))
  (say 'compiling (process-id))
  (note-compiling)
  (with-handlers ([(λ (_) #t) refuse]) (thunk)))

;; ---- Mutants that have no switch

;; mutant -> the bytes of its compiled module, or #f if those cannot be written
(define compiled (make-hasheqv))

;; natural bytes -> symbol
;; The file holds the mutant.
(define (prepare mutant name)
  (define placement (placement-of mutant))
  (define file (project-path name))
  (define (compile give)
    (define code (compiling (λ () (compile-module file (read-module file)))))
    (define out (open-output-bytes))
    (give (with-handlers ([exn:fail? (λ (_) #f)]) (write code out) (get-output-bytes out)))
    0)
  (cond [(string? placement) (say 'reason (first-line placement)) 'compile-error]
        [placement 'survived]
        [else (define-values (bytes code) (exchange-with-child compile))
              (hash-set! compiled mutant bytes)
              (say 'compile-time)
              (code->status code)]))

;; natural path boolean -> boolean
;; Tells whether the other modules still compile with it.
(define (put-in-place! mutant file local?)
  (define bytes (hash-ref compiled mutant))
  (define compile (current-compile))
  (define (compile-or-take form immediately?)
    (if (and bytes (eq? (current-module-declare-name) (make-resolved-module-path file)))
        (parameterize ([read-accept-compiled #t]) (read (open-input-bytes bytes)))
        (compile form immediately?)))
  (parameterize ([current-compile compile-or-take])
    (compiling (λ () (change-file! file local?) (not (refresh! (declared-files)))))))

;; ---- A submission's process

;; (-> any) -> any
;; Gives #f unless the work comes to its end, in a process of its own and under the caps.
(define (in-trial work) (answer-from-child (λ (finish) (say 'testing (process-id)) (finish (work)))))

;; (or/c outcome #f) -> symbol
;; A trial that gives nothing has crashed, or was stopped from outside.
(define (report found)
  (for ([check (in-list (if found (outcome-failed found) '()))]) (say-check 'killer check))
  (if found (outcome-status found) 'killed))

;; outcome (or/c natural #f) -> list
;; Gives the checks that may notice a mutant at this site, or one that has no switch.
(define (checks-reaching unmutated site)
  (define always? (or (not site) (memv site (outcome-outside unmutated))))
  (for/list ([(check sites) (in-hash (outcome-passed unmutated))]
             #:when (or always? (memv site sites)))
    check))

;; These modules have no state that a program could change, but for that of `random`.
(define STATELESS
  (pregexp (string-append "/(lang/htdp-(beginner(-abbr)?|intermediate(-lambda)?)|2htdp/image"
                          "|worker/(universe|images|definitions))[.](rkt|ss)$")))

;; path -> boolean
(define (stateless? file)
  (for*/and ([group (in-list (module->imports file))] [import (in-list (cdr group))])
    (define-values (path _) (module-path-index-split import))
    (define name (resolved-module-path-name
                  ((current-module-name-resolver) path (make-resolved-module-path file) #f #f)))
    (and (path? name) (or (member name solution) (regexp-match? STATELESS name)) #t)))

;; suite outcome -> (hash natural outcome)
;; Where no check can leave anything behind, one process tries all the mutants that only checks reach.
;; If that fails, each gets its own.
(define (try-together suite unmutated)
  (define (try-all)
    (say 'preparing (process-id))
    (run-suite suite unmutated)
    (for*/hasheqv ([mutant (in-range mutant-count)]
                   [site (in-value (placement-of mutant))]
                   #:when (and (exact-integer? site) (not (memv site (outcome-outside unmutated))))
                   #:when (pair? (checks-reaching unmutated site)))
      (switch-on! site mutant)
      (define found (rerun-checks suite unmutated))
      (switch-off! site)
      (values mutant (struct-copy outcome found [passed (hash)]))))
  (or (and (= (length own-files) 1)
           (andmap stateless? (append own-files (suite-libraries suite)))
           (answer-from-child (λ (finish) (finish (try-all)))))
      (hasheqv)))

;; suite outcome (hash natural outcome) natural bytes boolean -> symbol
(define (try-mutant suite unmutated tried mutant name local?)
  (define site (placement-of mutant))
  (define reaching (checks-reaching unmutated site))
  (define (try)
    (cond [site (switch-on! site mutant) (run-suite suite unmutated)]
          [(put-in-place! mutant (project-path name) local?)
           (say 'testing (process-id))
           (run-suite suite unmutated)]
          [else (outcome (if (null? own-files) 'killed 'survived) '() (hash) '() (hash))]))
  (define status
    (if (or (pair? reaching) (not site) (memv site (outcome-outside unmutated)))
        (report (or (hash-ref tried mutant #f) (in-trial try)))
        'no-coverage))
  (when (or matrix? (eq? status 'survived))
    (for ([check (in-list (remove-duplicates reaching #:key place-of-check))])
      (say-check 'reached check)))
  status)

;; list -> suite
;; Without any file of tests, the whole solution is loaded.
(define (declare-suite files)
  (define (names-of files) (map (λ (file) (file-name (path->bytes file))) files))
  (set! own-files (map (λ (file) (project-path (car file))) files))
  (define tests (map (λ (file) (cons file (entry-points file))) own-files))
  (define needed (if (null? files) solution (files-needed-by own-files)))
  (instantiate-libraries! (apply append (map cdr tests)))
  (unless (alone?) (error "a library starts a thread of the system's, so the tests cannot be forked"))
  (suite (filter (λ (file) (and (member file needed) (member file solution)))
                 (reverse (declared-files)))
         tests
         (for*/list ([file (in-list files)] [line (in-list (cdr file))])
           (cons (project-path (car file)) line))
         (remove* (names-of own-files) (names-of solution))))

;; list (list -> any) -> byte
(define (serve-submission files give)
  (define suite (compiling (λ () (declare-suite files))))
  (define unmutated #f)
  (define tried #f)
  (define (observe)
    (set! unmutated (in-trial (λ () (run-suite suite #f))))
    (for ([check (in-hash-keys (if unmutated (outcome-passed unmutated) (hash)))])
      (say-check 'reached check))
    (report unmutated))
  (define (try . details)
    (unless tried
      (set! tried (try-together suite unmutated))
      (when (hash-empty? tried) (make-forks-cheap!)))
    (apply try-mutant suite unmutated tried details))
  (collect-garbage 'minor)
  (say 'paused (process-id))
  (say 'done 'survived)
  (for ([request (in-producer hear (λ (request) (member request (list eof '(leave)))))])
    (say 'done (case (car request)
                 [(observe) (observe)]
                 [(control) (report (in-trial (λ () (run-suite suite unmutated))))]
                 [(mutant) (apply try (cdr request))])))
  (give (newly-used))
  (status->code 'survived))

;; ---- The server

;; Once a submission has used one of these, it is started here, so that no other has to. They have no
;; effect on a program that does not require them.
(define LANGUAGES '(racket lang/htdp-beginner lang/htdp-beginner-abbr lang/htdp-intermediate
                    lang/htdp-intermediate-lambda lang/htdp-advanced))
(define LIBRARIES '(htdp/bsl/runtime htdp/bsl/reader lang/htdp-reader test-engine/racket-tests rackunit
                    rackunit/text-ui 2htdp/image teachpack/2htdp/image 2htdp/batch-io wxme))

(define started '())

;; -> (listof symbol)
(define (newly-used)
  (filter (λ (name) (with-handlers ([exn:fail? (λ (_) #f)]) (module-declared? name)))
          (remq* started (append LANGUAGES LIBRARIES))))

;; symbol -> void
;; Expanding a module also starts what its macros need.
(define (start-library! name)
  (set! started (cons name started))
  (dynamic-require name 0)
  (expand (datum->syntax #f `(,(namespace-module-identifier)
                              any ,@(if (memq name LANGUAGES) `(,name) `(racket/base (require ,name)))
                              (define (f x) x)))))

;; list -> symbol
(define (submit files)
  (define-values (used code) (exchange-with-child (λ (give) (serve-submission files give))))
  (when (pair? used)
    (for-each start-library! (filter (λ (name) (memq name used)) (append LANGUAGES LIBRARIES)))
    (collect-garbage))
  (code->status code))

(take-over-loading!)
(with-handlers ([exn:fail? (λ (failure) (say 'unfit (exn-message failure)) (end-process 0))])
  (note-compiling)
  (declare-all prepare-test-files))
(say 'ready)
(for ([request (in-producer hear eof)])
  (say 'done (case (car request)
               [(prepare) (apply prepare (cdr request))]
               [(submit) (submit (cdr request))])))
(end-process 0)
