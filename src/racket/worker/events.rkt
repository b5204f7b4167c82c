#lang racket/base
;; Carries the events of tests from the adapters to whoever listens. Each adapted module gets a copy
;; of this one, with its adapter, as a submodule, so that it needs no library of sxmut's.
;; The copies share their state.
;;
;; A listener takes an event and a name or #f. The events are `start` and `end` of a test, `fail`,
;; `check` for the first result that is logged, and `break`, which asks whether the listener broke
;; off the test.

(require (only-in '#%unsafe unsafe-get-place-table))
(provide listen! inside-test? line-writer seed-randomness!)

;; -> void
(define (seed-randomness!) (random-seed 1))

;; (bytes -> any) -> listener
(define ((line-writer send) event name)
  (define text (if name (regexp-replace* #rx"[\0-\37]" (format "~a" name) " ") ""))
  (unless (eq? event 'break)
    (send (string->bytes/utf-8
           (format "~a\t~a\n" event (substring text 0 (min 500 (string-length text)))))))
  #f)

;; -> listener
;; Under a user's command, a variable names the pipe. A sandbox may forbid to open it.
(define (default-listener)
  (define name (environment-variables-ref (current-environment-variables) #"SXMUT_EVENTS"))
  (define pipe (and (not (equal? name #"")) name))
  (define port #f)
  (when pipe (seed-randomness!))
  (line-writer (λ (line)
                 (when pipe
                   (with-handlers ([exn:fail? void])
                     (when (or (not port) (port-closed? port))
                       (set! port (open-output-file (bytes->path pipe) #:exists 'append)))
                     (write-bytes line port)
                     (flush-output port))))))

;; As with the log of `raco test`, each namespace has its own state, and only phase 0 counts.
(define-values (listener inside-test? in-suite? uses)
  (let* ([here (#%variable-reference)]
         [states (hash-ref! (unsafe-get-place-table) 'sxmut make-weak-hasheq)]
         [make (λ (listener)
                 (list (box listener) (make-parameter #f) (make-parameter #f) (make-hash)))])
    (apply values
           (if (zero? (variable-reference->phase here))
               (hash-ref! states
                          (namespace-module-registry (variable-reference->empty-namespace here))
                          (λ () (make (default-listener))))
               (make (λ _ #f))))))

;; listener -> void
(define (listen! new) (set-box! listener new))

;; symbol [(or/c string #f)] -> any
(define (tell event [name #f]) ((unbox listener) event name))

;; any -> any
(define (broken-off? raised) (and (exn:break? raised) (tell 'break)))

;; (-> string) (-> any) -> any
;; Runs a test, and gives its result. One that stands inside another is part of that.
(define (observe-test make-name run)
  (cond [(inside-test?) (run)]
        [else (tell 'start (make-name))
              (dynamic-wind
               void
               (λ () (with-handlers ([broken-off? (λ (_) #f)])
                       (parameterize ([inside-test? #t]) (run))))
               (λ () (tell 'end)))]))

;; (-> (cons natural natural)) (-> void) -> void
;; Adds a result to a log, which counts the failures and all results.
(define (observe-log counts add)
  (define before (counts))
  (add)
  (cond [(> (car (counts)) (car before)) (tell 'fail)]
        [(and (zero? (cdr before)) (positive? (cdr (counts)))) (tell 'check)])
  (void))

;; any (any -> list) -> boolean
;; A suite may test a helper of its own under another SRFI 64 runner, whose results do not count.
(define outermost-runner?
  (let ([outer #f])
    (λ (runner open-groups)
      (when (or (not outer) (null? (open-groups outer)))
        (set! outer runner))
      (eq? runner outer))))

;; (or/c string #f) -> string
;; Test cases that share a name are told apart by number.
(define (case-name given)
  (define name (or given "unnamed"))
  (hash-update! uses name add1 0)
  (if (= (hash-ref uses name) 1) name (format "~a #~a" name (hash-ref uses name))))

;; any (or/c natural #f) -> string
;; A check that stands in no test case is known by its place.
(define (place-name source line)
  ;; A path would be displayed by the locale.
  (define name (if (path? source) (bytes->string/utf-8 (path->bytes source) #\uFFFD) source))
  (format "~a:~a" (regexp-replace #rx"^.*/" (format "~a" name) "") (or line 0)))
