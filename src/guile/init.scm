;; The adapter for SRFI 64 and SRFI 78. Guile loads this file as it starts. When a framework is
;; loaded, this wraps its procedures, so that they send the events of src/runner/events.h to the pipe
;; that SXMUT_EVENTS names. That is below any runner that a suite installs.
(let ()
  (define pipe (getenv "SXMUT_EVENTS"))
  (define port #f)
  (define uses (make-hash-table))

  ;; string string -> unspecified
  (define (send event text)
    (false-if-exception
     (begin
       (when (or (not port) (port-closed? port))
         (set! port (open pipe (logior O_WRONLY O_CLOEXEC)))
         (set-port-encoding! port "UTF-8"))
       (display (string-append event "\t" text "\n") port)
       (force-output port))))

  ;; A worker replaces these two. The second may deal with an error by not returning.
  (define sender (make-variable send))
  (define expansion-failure (make-variable (lambda () #f)))

  ;; string string -> unspecified
  (define (tell event name)
    (let ((text (string-take name (min 500 (string-length name)))))
      ((variable-ref sender) event (string-map (lambda (c) (if (char<? c #\space) #\space c)) text))))

  ;; any alist -> string
  ;; Tests that share a name are told apart by number, and one with none is known by its place.
  (define (test-name name properties)
    (if (and name (not (equal? name "")))
        (let ((count (+ 1 (hash-ref uses name 0))))
          (hash-set! uses name count)
          (simple-format #f (if (= count 1) "~a~a" "~a #~a") name (if (= count 1) "" count)))
        (simple-format #f "~a:~a" (basename (or (assq-ref properties 'source-file) ""))
                       (or (assq-ref properties 'source-line) 0))))

  ;; module symbol procedure -> unspecified
  ;; The wrapper gets a thunk for the original call, and then the arguments.
  (define (wrap! module name wrapper)
    (let ((variable (module-local-variable module name)))
      (when (and variable (variable-bound? variable) (procedure? (variable-ref variable)))
        (let ((original (variable-ref variable)))
          (variable-set! variable
                         (lambda arguments
                           (apply wrapper (lambda () (apply original arguments)) arguments)))))))

  ;; module -> unspecified
  (define (adapt-srfi-64! module)
    ;; These are evaluated, as some versions define them as macros.
    (define result-kind (eval 'test-result-kind module))
    (define result-properties (eval 'test-result-alist module))
    (define open-groups (eval 'test-runner-group-stack module))
    (define current-runner (eval 'test-runner-current module))
    (define outer #f)
    ;; A suite may test a helper of its own under another runner, whose results do not count.
    (define (counts?)
      (when (or (not outer) (null? (open-groups outer)))
        (set! outer (current-runner)))
      (and outer (eq? outer (current-runner))))
    (define (start name properties)
      (when (counts?) (tell "start" (test-name name properties))))
    (define (end)
      (when (counts?)
        (when (memq (result-kind) '(fail xpass)) (tell "fail" ""))
        (tell "end" "")))
    ;; Nobody reads a worker's log files, and a test that has written cannot be paused.
    (unless (eq? (variable-ref sender) send)
      (module-define! module 'test-log-to-file #f))
    (define (open-group run . _) (run) (counts?) (if #f #f))
    ;; Guile has the reference implementation up to 3.0.10, and its own since.
    (wrap! module '%test-begin open-group)
    (wrap! module '%test-on-test-begin
           (lambda (run runner)
             (start (assq-ref (result-properties runner) 'test-name) (result-properties runner))
             (run)))
    (wrap! module '%test-report-result (lambda (run) (end) (run)))
    (wrap! module 'test-begin open-group)
    (wrap! module 'test-thunk
           (lambda (run name properties thunk) (start name properties) (run) (end))))

  ;; module -> unspecified
  (define (adapt-srfi-78! module)
    (wrap! module 'check:proc
           (lambda (run form . _) (tell "start" (object->string form)) (run) (tell "end" "")))
    (wrap! module 'check:add-failed! (lambda (run . _) (tell "fail" "") (run))))

  (define adapters `(("srfi/srfi-64" (srfi srfi-64) ,adapt-srfi-64!)
                     ("srfi/srfi-78" (srfi srfi-78) ,adapt-srfi-78!)))

  ;; any -> any
  ;; Guile 3.0.8 knows no `else` in a library's cond-expand, and fails on most (library NAME).
  (define (with-requirements-settled form)
    (define (head) (and (list? form) (pair? form) (car form)))
    (define (settled requirement)
      (cond ((eq? requirement 'else) '(and))
            ((not (pair? requirement)) requirement)
            ((eq? (car requirement) 'library)
             (if (false-if-exception (resolve-r6rs-interface (cadr requirement))) '(and) '(or)))
            (else (cons (car requirement) (map settled (cdr requirement))))))
    (case (head)
      ((define-library) (map with-requirements-settled form))
      ((cond-expand)
       (cons 'cond-expand
             (map (lambda (clause)
                    (if (pair? clause)
                        (cons (settled (car clause)) (map with-requirements-settled (cdr clause)))
                        clause))
                  (cdr form))))
      (else form)))

  ;; -> unspecified
  (define (watch-expansion!)
    (define expand macroexpand)
    (define (watched form . options)
      (with-exception-handler
       (lambda (error)
         ((variable-ref expansion-failure))
         (tell "load-error" "")
         (raise-exception error #:continuable? #t))
       (lambda () (apply expand (with-requirements-settled form) options))))
    (module-set! the-root-module 'macroexpand watched)
    (set-module-transformer! (resolve-module '(guile-user)) watched))

  (when pipe
    (module-add! the-root-module '%sxmut-sender sender)
    (module-add! the-root-module '%sxmut-expansion-failure expansion-failure)
    (watch-expansion!)
    (tell "watching" "")
    ;; Code that is compiled once for all mutants must hold no copy of another module's.
    (wrap! the-root-module 'set-module-inlinable-exports! (lambda (run . _) #f))
    (wrap! the-root-module 'random-state-from-platform (lambda (run) (seed->random-state 1)))
    ;; This notes that all variables are read, as in src/process/inputs.h.
    (wrap! the-root-module 'environ (lambda (run . _) (file-exists? "/.sxmut-note/V") (run)))
    (wrap! the-root-module 'primitive-load-path
           (lambda (run file . _)
             (let ((adapter (assoc-ref adapters file)))
               (if adapter
                   (let* ((result (run))
                          (module (resolve-module (car adapter) #f #:ensure #f)))
                     (when module ((cadr adapter) module))
                     result)
                   (run))))))

  ;; This file hides the site's own.
  (let* ((own (%search-load-path "init.scm"))
         (next (search-path (delete (dirname own) %load-path) "init.scm")))
    (when next (primitive-load next))))
