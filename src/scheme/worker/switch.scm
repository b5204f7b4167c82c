;; The switches. This folder's files are joined into one module, in what Guile and Chez Scheme have in
;; common. Each Scheme's prelude defines the rest.
;;
;;   (sxmut-switch SITE FORM ...)            evaluates the forms, or the active mutant's alternative
;;   (sxmut-switch "region" SITE FORM ...)   evaluates the forms, and may compare their value
;;   (sxmut-switch "macro" SITE TRANSFORMER)   tells when the macro is used, while that is recorded
;;   (sxmut-switch "rule" SITE DEFINITION)     does the same for a `define-syntax-rule`
;;   (sxmut-switch "search" ((HOLE ...) EXPRESSION LITERAL ...) ...)
;;                                           searches for checks, from these seeds

;; any ... -> any
(define (say word . fields)
  (send-line (apply string-append word
                    (map (lambda (field)
                           (string-append "\t" (if (number? field) (number->string field) field)))
                         fields))))

;; Each site has #f, #t if its switch is on, or a procedure that takes the site and gives one of those.
(define marks (vector))
(define active-mutant #f)

;; A step is the reaching of a site.
(define steps 0)
(define step-limit 0)
(define at-step-limit #f)

;; natural -> boolean
(define (reach site)
  (set! steps (+ steps 1))
  (if (eq? steps step-limit) (at-step-limit site))
  (let ((mark (vector-ref marks site)))
    (if mark (or (eq? mark #t) (mark site)) #f)))

;; natural -> boolean
(define (active? mutant) (eq? mutant active-mutant))

;; ---- Expanding

;; Each site has a list of (MUTANT TEXT). The text is the bindings and the body of a `let`.
(define alternatives (vector))

;; string -> any
(define (datum-in text)
  (call-handling-errors (lambda () (read (open-input-string text))) (lambda (error) '())))

;; An error in expanding is blamed on the alternative that was begun last, which is then left out.
(define leave-out #f)

;; -> any
(define (on-expansion-failure)
  (let ((escape leave-out))
    (set! leave-out #f)
    (if escape (escape))))

;; syntax syntax -> syntax
(define (guarded-alternative mutant expression)
  (call-with-current-continuation
   (lambda (return)
     (set! leave-out (lambda ()
                       (say "unfit" (syntax->datum mutant))
                       (return #'#f)))
     expression)))

;; syntax natural -> (or syntax #f)
(define (choice-at keyword site)
  (let next ((rest (vector-ref alternatives site)))
    (cond ((null? rest) #f)
          ((and active-mutant (not (active? (caar rest)))) (next (cdr rest)))
          (else (with-syntax ((switch keyword)
                              (mutant (caar rest))
                              (parts (datum->syntax keyword (datum-in (cadar rest))))
                              (others (next (cdr rest))))
                  #'(if (active? mutant) (switch "alternative" mutant (let . parts)) others))))))

(define on-macro-use (lambda (site) #f))

;; natural procedure -> procedure
(define (watched-macro site transformer)
  (lambda (form) (on-macro-use site) (transformer form)))

;; syntax -> syntax
;; An `if` is expanded from either end, so one "done" follows the alternatives and ends the blame.
(define (expand-switch form)
  (syntax-case form ()
    ((_ "alternative" mutant expression) (guarded-alternative #'mutant #'expression))
    ((_ "done") (begin (set! leave-out #f) #'#t))
    ((_ "rule" site (head (name . pattern) docstring ... template))
     #'(define-syntax name (watched-macro site (syntax-rules () ((name . pattern) template)))))
    ((_ "macro" site transformer) #'(watched-macro site transformer))
    ((_ "region" site body ...) #'(in-region site (lambda () body ...)))
    ((switch "search" ((hole ...) expression literal ...) ...)
     #'(search (switch "done")
               (switch "alternative" -1 (list (lambda (hole ...) expression) literal ...)) ...
               (switch "done")))
    ((switch site body ...)
     (let ((choice (choice-at #'switch (syntax->datum #'site))))
       (if choice (say "expanded" (syntax->datum #'site)))
       (with-syntax ((guarded (and choice #`(if (switch "done") #,choice (switch "done")))))
         #'(if (reach site) guarded (let () body ...)))))))

;; ---- Comparing

(define compared-site #f)

;; any any -> (or 'same 'differs 'incomparable)
;; Only data can be compared, and a cycle ends with the fuel.
(define (comparison old new)
  (define fuel 10000)
  (define (datum? x)
    (or (number? x) (string? x) (symbol? x) (char? x) (boolean? x) (null? x) (pair? x) (vector? x)))
  (let compare ((old old) (new new))
    (set! fuel (- fuel 1))
    (cond ((eq? old new) 'same)
          ((or (< fuel 0) (not (or (datum? old) (datum? new)))) 'incomparable)
          ((and (pair? old) (pair? new))
           (let ((first (compare (car old) (car new))))
             (if (eq? first 'same) (compare (cdr old) (cdr new)) first)))
          ((and (vector? old) (vector? new)) (compare (vector->list old) (vector->list new)))
          ((equal? old new) 'same)
          (else 'differs))))

;; These have been told in the test that is running.
(define findings '())

;; symbol -> any
(define (tell-finding finding)
  (unless (memq finding findings)
    (set! findings (cons finding findings))
    (say (symbol->string finding) "")))

;; (-> any) -> (or list 'error #f)
;; The mutant may have led to a state from which the original never ends. Its steps do not count.
(define (original-outcome thunk)
  (let* ((saved (list steps step-limit at-step-limit))
         (outcome (call-with-current-continuation
                   (lambda (return)
                     (set! step-limit (+ steps 20000))
                     (set! at-step-limit (lambda (site) (return #f)))
                     (call-handling-errors (lambda () (call-with-values thunk list))
                                           (lambda (error) 'error))))))
    (set! steps (car saved))
    (set! step-limit (cadr saved))
    (set! at-step-limit (caddr saved))
    outcome))

;; Comparing is slow, so it ends after so many times.
(define comparisons-left 2000)

;; natural (-> any) -> any
;; The region has no effect without the mutant, and is not compared again inside itself.
(define (compare-region region thunk)
  (vector-set! marks region #f)
  (vector-set! marks compared-site #f)
  (set! comparisons-left (- comparisons-left 1))
  (let ((old (and (> comparisons-left 0) (original-outcome thunk))) (new 'error))
    (vector-set! marks compared-site #t)
    (dynamic-wind (lambda () #f)
                  (lambda () (set! new (call-with-values thunk list)) (apply values new))
                  (lambda ()
                    (tell-finding (if old (comparison old new) 'incomparable))
                    (vector-set! marks region (and old #t))))))

;; A region is only presumed to have no effect. So unless this is #f, each is evaluated once more in
;; each test, to see whether the tests notice. It lists those that have been.
(define repeated #f)

;; natural (-> any) -> any
(define (in-region region thunk)
  (cond ((reach region) (compare-region region thunk))
        (else (when (and repeated (not (memv region repeated)))
                (set! repeated (cons region repeated))
                (original-outcome thunk))
              (thunk))))

