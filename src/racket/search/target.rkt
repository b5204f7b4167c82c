#lang racket/base
;; The undetected mutants for which checks are wanted, and how one takes the original's place.

(require "../worker/placements.rkt" "../worker/project.rkt"
         "../worker/setting.rkt" "../worker/slots.rkt" "../worker/stale.rkt")
(provide (struct-out target) target-file target-site put-mutant! edited)

;; Each edit is (START END BYTES), and `local?` is as for `change-file!`. With `may-host?` its file
;; would be run as a test, if it had any.
(struct target (number name form line local? may-host? edits) #:prefab)

;; target -> path
(define (target-file target) (project-path (target-name target)))

;; target -> (or/c natural #f)
;; Gives #f if it has no switch.
(define (target-site target)
  (define placement (placement-of (target-number target)))
  (and (exact-integer? placement) placement))

;; bytes list -> bytes
(define (edited text edits)
  (for/fold ([text text]) ([edit (in-list (sort edits > #:key car))])
    (bytes-append (subbytes text 0 (car edit)) (caddr edit) (subbytes text (cadr edit)))))

;; target [bytes list] -> boolean
;; Turns its switch on, or else compiles its file from this text with these edits too.
(define (put-mutant! target [text (file-text (target-file target))] [more-edits '()])
  (define file (target-file target))
  (cond [(target-site target) (switch-on! (target-site target) (target-number target)) #t]
        [else (replace-text! file (edited text (append more-edits (target-edits target))))
              (change-file! file (target-local? target))
              (not (refresh! (declared-files)))]))
