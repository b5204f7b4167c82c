#lang racket/base
;; Between the adapters of test frameworks and whoever runs the tests.

(provide (struct-out observer) current-observer (struct-out framework)
         observe-test report-failure case-name place-name)

(struct observer
  (on-start    ; string -> any
   on-failure  ; (or/c string #f) -> any; the name is for when no test is running
   on-end))    ; string -> any

(define current-observer (make-parameter (observer void void void)))

;; What an adapter provides, as `adapter`.
(struct framework
  (prepare       ; path -> any; for each test file, before any fork
   before-file   ; -> any; in the thread that will run the file
   before-tests  ; path -> any; between a module and its `test` submodule
   after-file))  ; -> any; reports the failures that it has not yet

(define inside-test? (make-parameter #f))

;; (-> string) (-> any) -> any
;; Runs a test, and gives its result. One that stands inside another is part of that. A break ends
;; only the test, which has failed by then, and gives #f.
(define (observe-test make-name run)
  (define watcher (current-observer))
  (define name (and (not (inside-test?)) (make-name)))
  (cond [(not name) (run)]
        [else ((observer-on-start watcher) name)
              (dynamic-wind void
                            (λ () (with-handlers ([exn:break? (λ (_) (report-failure) #f)])
                                    (parameterize ([inside-test? #t]) (run))))
                            (λ () ((observer-on-end watcher) name)))]))

;; [(or/c string #f)] -> any
(define (report-failure [name #f])
  ((observer-on-failure (current-observer)) name))

(define uses (make-hash))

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
