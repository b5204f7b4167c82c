;; Runs a test file as `--script` or `--program` would, and sends the events of src/runner/events.h to
;; the pipe that SXMUT_EVENTS names. A library of SRFI 64 is heard through its default test runner.
;; What sxmut adds is interpreted, which starts far sooner.
(current-eval interpret)

(library (sxmut adapter)
  (export run-test-file take-over-events!)
  (import (chezscheme))

  (define port #f)

  ;; string string -> void
  (define (send event text)
    (unless port
      (set! port (open-file-output-port (getenv "SXMUT_EVENTS") (file-options no-create no-truncate)
                                        'none)))
    (put-bytevector port (string->utf8 (string-append event "\t" text "\n"))))

  (define sender send)
  (define expansion-failure void)

  ;; procedure procedure -> void
  ;; The second may deal with an error by not returning.
  (define (take-over-events! on-event on-expansion-failure)
    (set! sender on-event)
    (set! expansion-failure on-expansion-failure))

  ;; string string -> void
  (define (tell event name)
    (sender event (list->string (map (lambda (c) (if (char<? c #\space) #\space c))
                                     (string->list (substring name 0 (min 500 (string-length name))))))))

  (define uses (make-hashtable string-hash string=?))

  ;; any -> string
  ;; Tests that share a name, or have none, are told apart by number.
  (define (test-name given)
    (let ([name (if (and given (not (equal? given ""))) (format "~a" given) "test")])
      (hashtable-update! uses name add1 0)
      (if (= (hashtable-ref uses name 0) 1) name (format "~a #~a" name (hashtable-ref uses name 0)))))

  ;; list -> void
  (define (adapt-srfi-64! library)
    (define (get expression) (interpret expression (environment library '(only (rnrs) lambda))))
    (define (before! runner getter setter observe)
      (let ([callback ((get getter) runner)])
        ((get setter) runner (lambda (runner) (observe runner) (callback runner)))))
    (define make-runner (get '(test-runner-factory)))
    (define (make-adapted)
      (let ([runner (make-runner)])
        (before! runner 'test-runner-on-test-begin 'test-runner-on-test-begin!
                 (lambda (runner) (tell "start" (test-name (name-in runner)))))
        (before! runner 'test-runner-on-test-end 'test-runner-on-test-end!
                 (lambda (runner)
                   (when (memq (kind-in runner) '(fail xpass)) (tell "fail" ""))
                   (tell "end" "")))
        runner))
    (define name-in (get 'test-runner-test-name))
    (define kind-in (get 'test-result-kind))
    ((get '(lambda (factory) (test-runner-factory factory))) make-adapted))

  (define adapted? #f)

  ;; list -> boolean
  (define (srfi-64? library)
    (let ([exports (library-exports library)])
      (for-all (lambda (name) (memq name exports))
               '(test-begin test-runner-factory test-runner-on-test-end! test-result-kind))))

  (define libraries-seen 0)
  (define depth (make-parameter 0))

  ;; -> void
  (define (adapt-new-libraries!)
    (let ([libraries (library-list)])
      (unless (or adapted? (= (length libraries) libraries-seen))
        (set! libraries-seen (length libraries))
        (let ([library (find (lambda (each) (and (not (eq? (car each) 'rnrs)) (srfi-64? each)))
                             libraries)])
          (when library
            (set! adapted? #t)
            (adapt-srfi-64! library))))))

  ;; procedure -> procedure
  (define (watched expand)
    (lambda operands
      (let ([expansion (with-exception-handler
                        (lambda (error)
                          (unless (warning? error)
                            (expansion-failure)
                            (tell "load-error" ""))
                          (raise-continuable error))
                        (lambda () (parameterize ([depth (add1 (depth))]) (apply expand operands))))])
        (when (zero? (depth)) (adapt-new-libraries!))
        expansion)))

  ;; string string list -> none
  ;; Chez Scheme finds every library through the load path, so none is loaded beforehand.
  (define (run-test-file option file preloads)
    (current-eval compile)
    (current-expand (watched (current-expand)))
    (tell "watching" "")
    (command-line (list file))
    (command-line-arguments '())
    (if (string=? option "--program") (load-program file) (load file))
    (exit 0)))

