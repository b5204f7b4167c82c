#lang racket/base
;; Building modules with their switches, less the mutants that would break the build.

(require "project.rkt" "setting.rkt" "switch.rkt" "system.rkt")
(provide declare-with-switches declare-late! declare-with-insertion! placement-of broken-build
         forget-compile-time-sites!)

;; mutant -> its site's number if it is switched, or its error's message if it cannot compile
(define placements (make-hasheqv))

;; natural -> (or/c natural string #f)
(define (placement-of mutant) (hash-ref placements mutant #f))

;; The name of a file that did not build with all its switches, and why; or #f.
(define broken-build (box #f))

;; switched-file exn -> void
(define (note-broken-build! switched error)
  (set-box! broken-build (format "~a (~a)" (switched-file-name switched)
                                 (car (regexp-match #rx"^[^\n]*" (exn-message error))))))

(define files
  (for/hash ([file (in-list switched-files)])
    (values (real-path (project-path (switched-file-name file))) file)))

;; Past this many builds of one file, its remaining mutants are left to be compiled one by one.
(define MOST-BUILDS 24)

;; (listof site) (natural -> any) -> (listof site)
;; A site that loses all its mutants goes too.
(define (keeping sites wanted?)
  (for*/list ([old (in-list sites)]
              [kept (in-value (filter (λ (choice) (wanted? (alternative-mutant choice)))
                                      (site-alternatives old)))]
              #:unless (and (null? kept) (pair? (site-alternatives old))))
    (struct-copy site old [alternatives kept])))

;; (listof site) exn -> (listof natural)
;; The mutants whose own code a syntax error points to.
(define (blamed-by sites error)
  (define (holds? form place)
    (and (equal? (syntax-source form) (syntax-source place))
         (syntax-position place)
         (<= 0 (- (syntax-position place) (syntax-position form)) (sub1 (syntax-span form)))))
  (for*/list ([site (in-list sites)]
              [choice (in-list (site-alternatives site))]
              #:when (exn:fail:syntax? error)
              #:when (ormap (λ (place) (holds? (alternative-form choice) place))
                            (exn:fail:syntax-exprs error)))
    (alternative-mutant choice)))

;; path syntax (listof site) (listof site) (listof natural) -> (or/c hash (listof exn))
;; Declares the module with these mutants, and gives their placements; or the errors.
(define (try-build file module sites regions mutants)
  (define wanted (for/hasheqv ([mutant (in-list mutants)]) (values mutant #t)))
  (define site-of
    (for*/hasheqv ([site (in-list sites)] [choice (in-list (site-alternatives site))])
      (values (alternative-mutant choice) (site-number site))))
  (define found (make-hasheqv))
  (define (report mutant error)
    (hash-set! found mutant (if error (exn-message error) (hash-ref site-of mutant))))
  (define errors '()) ; Typed Racket shows each, and then raises a summary
  (with-handlers ([exn:fail? (λ (error) (reverse (cons error errors)))])
    (parameterize ([error-display-handler (λ (_ error) (set! errors (cons error errors)))])
      (define chosen (keeping sites (λ (mutant) (hash-ref wanted mutant #f))))
      (declare-module file (insert-switches module chosen regions report)))
    found))

;; path syntax (listof site) (listof site) switched-file -> void
(define (build file module sites regions switched)
  (define builds 0)
  (define (try mutants)
    (set! builds (add1 builds))
    (try-build file module sites regions mutants))
  ;; The mutants that build, of some that together do not.
  (define (bisect mutants)
    (define half (quotient (length mutants) 2))
    (define (buildable part)
      (cond [(>= builds MOST-BUILDS) '()] [(hash? (try part)) part] [else (bisect part)]))
    (if (zero? half)
        '()
        (let ([back (list-tail mutants half)])
          (append (buildable (remv* back mutants)) (buildable back)))))
  ;; Each typed alternative is a whole body, checked against a declared type: its errors are its own.
  (define (blame error)
    (define culprits (blamed-by sites error))
    (when (switched-file-typed? switched)
      (for ([mutant (in-list culprits)])
        (hash-ref! placements mutant (exn-message error))))
    culprits)
  (let retry ([mutants (map alternative-mutant (apply append (map site-alternatives sites)))])
    (define outcome (try mutants))
    (cond [(hash? outcome)
           (hash-for-each outcome (λ (mutant placement) (hash-set! placements mutant placement)))]
          [else
           (define rest (remv* (apply append (map blame outcome)) mutants))
           (cond [(not (equal? rest mutants)) (retry rest)]
                 [else (declare-module file module) ; raises if no mutant is at fault
                       (note-broken-build! switched (car outcome))
                       (define buildable (bisect mutants))
                       (when (pair? mutants)
                         (retry (if (equal? buildable mutants) '() buildable)))])])))

;; path switched-file -> (values (or/c syntax #f) (listof site) (listof site))
(define (read-sites file switched)
  (with-handlers ([exn:fail? (λ (error) (note-broken-build! switched error) (values #f '() '()))])
    (take-sites (read-module file (bytes->path (switched-file-text switched))))))

;; path -> void
(define (declare-with-switches file)
  (define switched (hash-ref files (real-path file) #f))
  (define-values (module sites regions)
    (if switched (read-sites file switched) (values #f '() '())))
  (if (null? sites)
      (declare-module file (read-module file))
      (build file module sites regions switched)))

;; path -> void
;; Declares a file that no test needs.
(define (declare-late! file)
  (parameterize ([current-declarer declare-with-switches]) (module-declared? file #t))
  (forget-compile-time-sites!))

;; path bytes real -> void
;; Declares the file anew from a text that has gained something at this position, between its sites.
(define (declare-with-insertion! file text position)
  (define switched (hash-ref files (real-path file) #f))
  (define-values (_ sites __) (if switched (read-sites file switched) (values #f '() '())))
  (define old-span (syntax-span (read-module file)))
  (replace-text! file text)
  (define module (read-module file))
  (define (moved old)
    (define growth (if (< (site-position old) position) 0 (- (syntax-span module) old-span)))
    (struct-copy site old [position (+ (site-position old) growth)]))
  (if (null? sites) (declare-module file module) (build file module (map moved sites) '() switched))
  (forget-compile-time-sites!))

;; -> void
;; Code that has run during the build, for a macro, cannot be changed by a switch afterwards.
(define (forget-compile-time-sites!)
  (define reached (take-reached-sites!))
  (for ([(mutant placement) (in-hash (hash-copy placements))] #:when (memv placement reached))
    (hash-remove! placements mutant)))
