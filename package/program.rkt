#lang racket/base
;; A program twice over: as the text that the library reads, and as syntax.

(require racket/match racket/port syntax/modread "library.rkt" "tree.rkt")
(provide (struct-out exn:fail:sxmut) raise-sxmut-error srcloc-of
         program? program-name program-settings read-program forms->program split-module ->program
         program-tree program-syntax ask-about)

(struct exn:fail:sxmut exn:fail (kind srclocs)
  #:property prop:exn:srclocs (λ (e) (exn:fail:sxmut-srclocs e)))

;; symbol (listof srcloc) string -> none
(define (raise-sxmut-error kind places message)
  (define prefix (or (and (pair? places) (srcloc->string (car places))) "sxmut"))
  (raise (exn:fail:sxmut (format "~a: ~a" prefix message) (current-continuation-marks) kind places)))

;; `name` is a file's, as bytes, or #f. `parts` is at first a procedure that reads them. `locate`
;; gives the srcloc of a line and a column of the text. `settings` keeps what each engine has made of the program.
(struct program (name text [parts #:mutable] locate settings))

;; `enclose` puts forms where the program has its own.
(struct parts (tree enclose))

;; A promise would keep a break, or fail for good once a thread is killed while forcing it.
(define (parts-of p)
  (define known (program-parts p))
  (when (procedure? known) (set-program-parts! p (known)))
  (program-parts p))

(define (program-tree p) (parts-tree (parts-of p)))

;; program code -> syntax
(define (program-syntax p code)
  ((parts-enclose (parts-of p)) (decode (program-tree p) code)))

;; program bytes list -> list
(define (ask-about p setting question)
  (match (ask (program-name p) setting question (program-text p))
    [(cons 'ok answer) answer]
    [(list 'error kind line column message)
     (raise-sxmut-error (vector-ref #(#f io syntax limit not-sexp name) kind)
                        (if (zero? line) '() (list ((program-locate p) line column)))
                        message)]))

(define (srcloc-of stx)
  (srcloc (syntax-source stx) (syntax-line stx) (syntax-column stx) (syntax-position stx) (syntax-span stx)))

(define (like stx datum) (datum->syntax stx datum stx stx))

;; syntax (any -> any) -> syntax (syntax -> syntax); the forms of a module, and what encloses them.
;; Anything else is a list of forms.
(define (split-module stx module-begin?)
  (match (syntax->list stx)
    [(list* (and head (app syntax-e 'module)) (? identifier? name) language body)
     (define (enclose body) (like stx (list* head name language body)))
     (match body
       [(list (and inner (app syntax->list (cons (and begin (app syntax-e (? module-begin?))) forms))))
        (values (like inner forms) (λ (new) (enclose (list (like inner (cons begin (syntax->list new)))))))]
       [_ (values (like stx body) (λ (new) (enclose (syntax->list new))))])]
    [_ (values stx values)]))

(define (module-begin? name) (eq? name '#%module-begin))

;; syntax (syntax -> syntax) -> program; each form has a line of the text.
(define (forms->program forms enclose)
  (define all (syntax->list forms))
  (define (locate line column) (srcloc-of (list-ref all (sub1 (min line (length all))))))
  (program #f
           (apply bytes-append (for/list ([form all]) (bytes-append (written (syntax->datum form)) #"\n")))
           (parts (make-tree forms) enclose)
           locate
           (make-weak-hasheq)))

(define (read-all source text)
  (define in (open-input-bytes text source))
  (port-count-lines! in)
  (define-values (folder _name _is-folder) (split-path source))
  (define forms
    (parameterize ([current-load-relative-directory folder])
      (with-module-reading-parameterization (λ () (port->list (λ (in) (read-syntax source in)) in)))))
  (match forms
    [(list (and lone (app syntax->list (list* (app syntax-e 'module) (? identifier?) _ _)))) lone]
    [_ (datum->syntax #f forms (vector source 1 0 1 #f))]))

;; One byte more than the library's limit, so that it refuses a larger file.
(define largest-read (add1 (* 16 1024 1024)))

;; path-string -> program; Racket's reader runs only once syntax is asked for.
(define (read-program path)
  (define source (simplify-path (path->complete-path path) #f))
  (define name (path->bytes (simplify-path path #f)))
  (define text (call-with-input-file source (λ (in) (port->bytes (make-limited-input-port in largest-read #f)))))
  (define (read-parts)
    (define-values (forms enclose) (split-module (read-all source text) module-begin?))
    (ask-about this setting (cons 'compare (syntax->datum forms)))
    (parts (make-tree forms) enclose))
  (define setting #"(0 0)") ; It has no mutators.
  (define this
    (program name text read-parts
             (λ (line column) (srcloc source line (sub1 column) #f #f))
             (make-weak-hasheq)))
  (ask-about this setting '(count))
  this)

(define programs (make-ephemeron-hasheq))

;; (or/c program? syntax? path-string?) -> program
(define (->program given)
  (cond [(program? given) given]
        [(syntax? given)
         (hash-ref! programs given
                    (λ () (call-with-values (λ () (split-module given module-begin?)) forms->program)))]
        [else (read-program given)]))
