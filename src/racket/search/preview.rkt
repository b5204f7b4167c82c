#lang racket/base
;; Tries a saved file's new checks alone on the undetected mutants. src/racket/preview.c has the
;; request and the replies.

(require racket/list "../worker/build.rkt" "../worker/messages.rkt" "../worker/placements.rkt"
         "../worker/project.rkt" "../worker/setting.rkt" "../worker/sites.rkt" "../worker/slots.rkt"
         "../worker/system.rkt" "../worker/testing.rkt" "expressions.rkt" "host.rkt")
(provide preview)

;; ---- The module to run

;; any -> any
(define (has-check? e) (and (list? e) (or (check-form? e) (ormap has-check? e))))

;; any -> any
;; Whether its items are statements that do not depend on each other, or hold such.
(define (container? e)
  (or (form? e '(module module* module+ #%module-begin begin test-suite define-test-suite
                        define/provide-test-suite run-tests))
      (and (form? e '(define)) (pair? (cdr e)) (symbol? (cadr e)))))

;; syntax -> (listof any)
(define (statements-of form)
  (if (container? (syntax->datum form))
      (append-map statements-of (syntax->list form))
      (list (syntax->datum form))))

;; syntax (hash any #t) -> syntax
(define (without-known-checks form known)
  (define (known-check? e)
    (and (hash-ref known e #f) (has-check? e) (not (regexp-match? #rx"^def" (format "~a" (car e))))))
  (define e (syntax->datum form))
  (if (container? e)
      (rebuild form (for/list ([item (in-list (syntax->list form))]
                               #:unless (and (not (form? e '(define)))
                                             (known-check? (syntax->datum item))))
                      (without-known-checks item known)))
      form))

;; syntax -> any
(define (test-form? form)
  (or (submodule? (syntax->datum form) 'test) (check-form? (syntax->datum form))))

;; syntax -> (listof any)
(define (program-of module)
  (map syntax->datum (cons (third (syntax->list module)) (filter-not test-form? (body-of module)))))

;; syntax syntax -> syntax
;; The switches find their sites by the old module's positions, so the new tests have none.
(define (with-tests-of new old)
  (define (unplaced form)
    (define place (vector (syntax-source form) (syntax-line form) (syntax-column form) #f #f))
    (datum->syntax form (syntax-e form) place form))
  (define tests (map (λ (form) (map-forms unplaced form)) (filter test-form? (body-of new))))
  (rebuild old (append (take (syntax->list old) 3) (filter-not test-form? (body-of old)) tests)))

;; path syntax (listof natural) -> void
(define (declare-tests! file module mutants)
  (declare-changed! file
                    (λ (old) (if (has-mutants? file) (with-tests-of module old) module))
                    mutants))

;; path -> any
(define (has-mutants? file) (and (source-at file) (positive? (source-count (source-at file)))))

;; ---- Trials

;; A mutant that takes longer than this in one test is left to the run.
(define PATIENCE (policy (λ (test) (if test 0.25 5)) 'declined void void void))

;; natural -> void
(define (turn-on! mutant) (switch-on! (placement-of mutant) mutant))

;; test-file (-> any) [policy] -> symbol
(define (run-after prepare file [policy PATIENCE])
  (code->status (call-in-child (λ () (prepare) (run-test-file file policy)))))

;; test-file (listof natural) -> (or/c (listof natural) #f)
;; Runs the file unmutated, and gives the mutants worth a trial, the likeliest first; or #f unless it
;; has tests that pass. Where a test reaches a site, a fork goes on with each of its mutants.
(define (suspects-in file mutants)
  (define untried (make-hasheqv))
  (for ([mutant (in-list (reverse mutants))])
    (hash-update! untried (placement-of mutant) (λ (others) (cons mutant others)) '()))
  (define-values (in-test? failing reached-outside) (values #f '() (make-hasheqv)))
  (define (end-segment! test)
    (for ([site (in-list (take-reached-sites!))] #:unless test) (hash-set! reached-outside site #t))
    (set! in-test? (not test)))
  (define (fork-at site)
    (define waiting (hash-ref untried site '()))
    (when (and in-test? (pair? waiting))
      (hash-set! untried site (cdr waiting))
      (flush-log)
      (define child (fork-process))
      (cond [(zero? child) (set-box! on-reach void) (change-policy! PATIENCE) (turn-on! (car waiting))]
            [else (when (eq? (code->status (exit-code-of child)) 'killed)
                    (set! failing (cons (car waiting) failing)))
                  (fork-at site)])))
  (answer-from-child
   (λ (finish)
     (define (on-pass heard?)
       (end-segment! #f)
       (define (only-outside? mutant)
         (and (hash-ref reached-outside (placement-of mutant) #f)
              (memv mutant (hash-ref untried (placement-of mutant)))))
       (finish (and heard? (append (reverse failing) (filter only-outside? mutants)))))
     (set-box! on-reach fork-at)
     (run-test-file file (policy (λ (_) +inf.0) 'declined end-segment! on-pass void)))))

;; (listof test-file) (listof natural) -> symbol
;; The last run has no mutant, as a test that fails when it is repeated must not seem to kill.
(define (try-mutants files mutants)
  (define switched (filter (λ (mutant) (exact-integer? (placement-of mutant))) mutants))
  (or (for/or ([file (in-list files)])
        (define suspects (suspects-in file switched))
        (and suspects
             (for/and ([mutant (in-list suspects)])
               (or (not (eq? (run-after (λ () (turn-on! mutant)) file) 'killed))
                   (and (eq? (run-after void file) 'survived) (say 'killed mutant))))
             'survived))
      'killed))

;; (-> symbol) -> symbol
;; What does not compile counts as a failure.
(define (apart thunk)
  (define (failure error) (eprintf "~a\n" (exn-message error)) 'killed)
  (code->status (call-in-child (λ () (status->code (with-handlers ([exn:fail? failure]) (thunk)))))))

;; test-file -> boolean
(define (passes? file)
  (eq? (run-after void file (struct-copy policy PATIENCE [cap (λ (_) +inf.0)])) 'survived))

;; (listof test-file) path path (listof natural) -> symbol
;; A new check may need what the old ones leave behind, so only the whole file shows that it fails.
(define (try-saved all file text mutants)
  (define-values (old new) (values (read-module file) (read-module file text)))
  (define known (for/hash ([e (in-list (statements-of old))]) (values e #t)))
  (define (new-check? e) ; It may be the use of a macro of any name.
    (and (pair? e) (not (hash-ref known e #f))
         (or (has-check? e) (not (regexp-match? #rx"^(def|require|provide)" (format "~a" (car e)))))))
  (define-values (own others) (partition (λ (test) (equal? (test-file-path test) file)) all))
  (define (needs-it? test) (member file (files-needed-by (list (test-file-path test)))))
  (define files (append own (if (has-mutants? file) '() (filter needs-it? others))))
  (define (try-new-checks)
    (declare-tests! file (without-known-checks new known) mutants)
    (try-mutants files mutants))
  (define (try-whole)
    (say 'afresh)
    (declare-tests! file new '())
    (if (andmap passes? files) 'survived 'killed))
  (cond [(and (has-mutants? file) (not (equal? (program-of old) (program-of new)))) 'declined]
        [(or (null? files) (not (ormap new-check? (statements-of new)))) 'declined]
        [(or (eq? (apart try-new-checks) 'survived) (not (andmap passes? files))) 'survived]
        [else (apart try-whole)]))

;; (listof test-file) bytes bytes bytes -> symbol
(define (preview files name text mutants-file)
  (define mutants (call-with-input-file (bytes->path mutants-file) read))
  (code->status
   (call-in-child
    (λ ()
      (say 'testing (process-id))
      (status->code (with-handlers ([exn:fail? (λ (_) 'declined)])
                      (try-saved files (project-path name) (bytes->path text) mutants)))))))
