#lang racket/base
;; The undetected mutants for which checks are wanted, and how one takes the original's place.

(require "../worker/project.rkt" "../worker/schemata.rkt" "../worker/setting.rkt"
         "../worker/switch.rkt" "host.rkt")
(provide (struct-out target) target-file switched? program-host? put-mutant! edited)

;; Each edit is (START END BYTES), and `local?` is as for `redeclare!`. With `may-host?` its file
;; would be run as a test, if it had any.
(struct target (number name form line local? may-host? edits) #:prefab)

;; target -> path
(define (target-file target) (project-path (target-name target)))

;; target -> boolean
(define (switched? target) (exact-integer? (placement-of (target-number target))))

;; host -> boolean
;; Whether its checks stand in a module that is more than a test file.
(define (program-host? host)
  (and (not (host-submodule? host))
       (or (host-new? host)
           (for/or ([file (in-list switched-files)])
             (equal? (project-path (switched-file-name file)) (host-path host)))
           (let-values ([(variables macros) (module->exports (host-path host))])
             (pair? (append variables macros))))))

;; bytes list -> bytes
(define (edited text edits)
  (for/fold ([text text]) ([edit (in-list (sort edits > #:key car))])
    (bytes-append (subbytes text 0 (car edit)) (caddr edit) (subbytes text (cadr edit)))))

;; target bytes list -> boolean
;; Turns its switch on, or else compiles its file from this text with these edits too.
(define (put-mutant! target text more-edits)
  (cond [(switched? target) (switch-on! (placement-of (target-number target)) (target-number target)) #t]
        [else (replace-text! (target-file target) (edited text (append more-edits (target-edits target))))
              (define-values (_ broken) (redeclare! (target-file target) (target-local? target)))
              (null? broken)]))
