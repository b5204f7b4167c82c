#lang racket/base
;; Holds the analysis's table, whose files are the arguments, against the installed Racket, and
;; prints what is wrong in it.
(require racket/file racket/list racket/match racket/set)

(define datums (append-map file->list (vector->list (current-command-line-arguments))))
(define all-libraries (filter (λ (datum) (eq? (car datum) 'library)) datums))
;; These are procedures in Scheme, and in Racket macros that have no row.
(define every-export
  (list->seteq (remq* '(any assert defined? link open) (append-map cdddr all-libraries))))
;; The Schemes' come last, and only add names that Racket may have too.
(define libraries (takef all-libraries (λ (library) (not (eq? (caadr library) 'program)))))

(define forms
  (list->seteq
   (append* (for/list ([datum datums])
              (match datum
                [(or (list* 'define-form heads '#:like _) (list* 'define-form (cons heads _) _))
                 (flatten heads)]
                [_ '()])))))

(define (listed-exports name)
  (match-define (list* _ _ included own) (findf (λ (each) (memq name (cadr each))) libraries))
  (apply set-union (list->seteq own) (map listed-exports included)))

(define (real-exports name)
  (module-declared? name #t)
  (define-values (variables macros) (module->exports name))
  (for*/seteq ([phase (append variables macros)] #:when (eqv? (car phase) 0) [export (cdr phase)])
    (car export)))

(define (report library problem names)
  (unless (set-empty? names)
    (printf "~a ~a ~a\n" library problem (sort (set->list names) symbol<?))))

;; A name without a row is taken for a value, whose operands are expressions.
(define (macros-among library names)
  (namespace-require library)
  (for/seteq ([name names]
              #:unless (set-member? forms name)
              #:unless (with-handlers ([exn:fail:syntax? (λ (_) #f)]) (expand `(#%expression ,name))))
    name))

(current-namespace (make-base-namespace))
(for ([library libraries])
  (define name (caadr library))
  (define-values (listed real) (values (listed-exports name) (real-exports name)))
  (report name "also exports" (set-subtract (set-intersect real every-export) listed))
  ;; These are listed as the untyped or newer language that they are most like.
  (unless (regexp-match? #rx"^(typed|scheme)" (symbol->string name))
    (report name "does not export" (set-subtract listed real))
    (report name "has no row for" (macros-among name (cdddr library)))))
