#lang racket/base
;; The project's modules: loading them from source, and knowing what depends on what. The server
;; declares them but never runs them; only libraries are instantiated before a fork.

(require "loops.rkt" "raco.rkt" "setting.rkt" "system.rkt")
(provide take-over-loading! current-declarer read-module declare-module
         current-file-watcher instantiate-libraries! library-needs-project
         files-needed-by watched-file redeclare! message-for compile-error-of
         in-project? file-text replace-text! keep-declared!)

(define here ; This folder holds all of sxmut's own modules.
  (simplify-path (build-path (variable-reference->module-source (#%variable-reference)) 'up 'up) #f))

;; A module's name is a path, a symbol, or a list of one of these and the names of submodules.
(define (file-of name) (if (pair? name) (car name) name))
(define (module-path-of name) (if (pair? name) (cons 'submod name) name))

;; A module outside the root that the project names by its path, as "../common.rkt", counts as one of
;; the project's own. It may require the project in turn, so its bytecode could hide a mutant.
(define neighbours (make-hash))
(define (in-project? file)
  (and (path? file) (or (path-within root file) (hash-ref neighbours file #f)) #t))

;; A module has no name yet while it is expanded, so this says whether it is the project's.
(define expanding-project? (make-parameter #f))

;; (or/c resolved-module-path #f) -> boolean
(define (from-project? requirer)
  (define file (and requirer (file-of (resolved-module-path-name requirer))))
  (if (path? file) (in-project? file) (expanding-project?)))

;; module-path -> boolean
(define (relative? path)
  (or (string? path) (and (pair? path) (memq (car path) '(file submod)) (relative? (cadr path)))))

;; (hash any (listof any)) any any -> void
(define (add! table key value)
  (hash-update! table key (λ (old) (if (member value old) old (cons value old))) '()))

;; (any -> list) list -> list
;; These, and all that can be reached from them.
(define (closure next starts)
  (define seen (make-hash))
  (let visit ([items starts] [found '()])
    (for/fold ([found found]) ([item (in-list items)] #:unless (hash-ref seen item #f))
      (hash-set! seen item #t)
      (visit (next item) (cons item found)))))

;; ---- Reading and declaring

;; The project's own readers have run in the server, and declaring them anew would not replace them.
;; So after a change to one, files are read in a namespace of their own.
(define reading? (make-parameter #f))
(define readers (make-hash))
(define reader-namespace #f)

;; These files are read as if they held other bytes.
(define replaced-texts (make-hash))

;; path bytes -> void
(define (replace-text! file text) (hash-set! replaced-texts file text))

;; path -> bytes
(define (file-text file)
  (or (hash-ref replaced-texts file #f)
      (call-with-input-file* file (λ (in) (car (regexp-match #rx#".*" in))))))

;; path [path] -> syntax
(define (read-module file [text file])
  (define-values (folder _name _must-be-folder?) (split-path file))
  (define in (open-input-bytes (file-text text) text))
  (port-count-lines! in)
  (parameterize ([current-load-relative-directory folder] [reading? #t]
                 [current-namespace (or reader-namespace (current-namespace))])
    (call-with-default-reading-parameterization
     (λ ()
       (parameterize ([read-accept-reader #t] [read-accept-lang #t])
         (define form (read-syntax file in))
         (define parts (and (syntax? form) (syntax->list form)))
         (unless (and (pair? parts) (eq? (syntax-e (car parts)) 'module)
                      (eof-object? (read-syntax file in)))
           (error 'load "expected one `module` declaration in ~a" file))
         form)))))

;; Another namespace, such as a manual's sandbox, gets the same code, with its switches.
(define latest-code (make-hash))

;; The loops of this file are watched for a state that repeats.
(define watched-file (make-parameter #f))

;; path (-> compiled-expression) -> void
(define (declare-code file make-code)
  (define-values (folder _name _must-be-folder?) (split-path file))
  (parameterize ([current-module-declare-name (make-resolved-module-path file)]
                 [current-module-declare-source #f]
                 [current-load-relative-directory folder])
    (eval (make-code))))

;; path syntax [boolean] -> void
;; Nothing is inlined unless this is the module's last version, so that it can be replaced under
;; those that use it.
(define (declare-module file form [last? #f])
  (define parts (syntax->list form))
  (define module (datum->syntax form (cons (namespace-module-identifier) (cdr parts)) form form))
  (parameterize ([compile-enforce-module-constants last?])
    (declare-code file (λ ()
                         (define code (if (equal? file (watched-file))
                                          (watch-loops (expand-syntax module))
                                          module))
                         (hash-set! latest-code file ((current-compile) code #t))
                         (hash-ref latest-code file)))))

;; (parameter (path -> void))
(define current-declarer (make-parameter (λ (file) (declare-module file (read-module file)))))

;; ---- What is known of the files

(define declared-files '())         ; the latest first, so each comes before those that it requires
(define modules-in (make-hash))     ; file -> its module's name and those of its submodules
(define consulted-by (make-hash))   ; file -> files that were read or resolved while it compiled
(define library-needs-project (box #f))

;; (parameter ((or/c 'requires 'reads 'writes 'executes 'draws) path -> void))
;; Is told which of the project's files the code that runs uses, and every file that it changes.
(define current-file-watcher (make-parameter void))

;; path (path -> void) -> void
(define (load-project-file file declare)
  (define outer (current-file-watcher))
  (define (file-watcher what path)
    (when (memq what '(requires reads))
      (add! consulted-by file path))
    (when (eq? what 'reads)
      (outer what path)))
  (parameterize ([current-file-watcher file-watcher] [expanding-project? #t])
    (declare file))
  (unless (member file declared-files)
    (set! declared-files (cons file declared-files))))

(define ((project-loader load-library) file expected)
  (cond [(not (and expected (in-project? file) (file-exists? file)))
         (parameterize ([current-file-watcher
                         (if (in-project? file) (current-file-watcher) (library-file-watcher))]
                        [expanding-project? #f])
           (load-library file expected))]
        [(and (pair? expected) (not (car expected))) (void)] ; asks for a submodule's bytecode
        [(hash-ref latest-code file #f) => (λ (code) (declare-code file (λ () code)))]
        [else (load-project-file file (current-declarer))]))

;; -> (symbol path -> void)
(define (library-file-watcher)
  (define outer (current-file-watcher))
  (λ (what path)
    (when (in-project? path)
      (set-box! library-needs-project path))
    (outer what path)))

(define copies (make-hash))

;; any -> (or/c path #f)
;; A linked package's files are the user's own: their copies are to be loaded instead.
(define (copy-of file)
  (and (path? file)
       (hash-ref! copies file
                  (λ ()
                    (define rest (and (not (in-project? file))
                                      (not (path-within here file))
                                      (path-within user-root (real-path file))))
                    (and rest (project-path rest))))))

(define (project-resolver resolve)
  (case-lambda
    [(resolved namespace)
     (define name (resolved-module-path-name resolved))
     (when (in-project? (file-of name))
       (add! modules-in (file-of name) name))
     (resolve resolved namespace)]
    [(path relative-to form load?)
     (define name (resolved-module-path-name (resolve path relative-to form #f)))
     (define copy (copy-of (file-of name)))
     (when (and (not copy) (relative? path) (path? (file-of name)) (from-project? relative-to)
                (not (path-within here (file-of name))))
       (hash-set! neighbours (file-of name) #t))
     (when (and load? (or copy (in-project? (file-of name))))
       (when (reading?)
         (hash-set! readers (or copy (file-of name)) #t))
       ((current-file-watcher) 'requires (or copy (file-of name))))
     (resolve (cond [(not copy) path] [(pair? name) `(submod ,copy ,@(cdr name))] [else copy])
              relative-to form load?)]))

(define (watch-file who path modes)
  (define (does? mode) (memq mode modes))
  (when (and path (not (equal? modes '(exists))))
    (define file (simplify-path (path->complete-path path) #f))
    (define changes? (or (does? 'write) (does? 'delete)))
    (when (and changes? (hash-ref latest-code file #f))
      (hash-clear! latest-code))
    (cond [(does? 'execute) ((current-file-watcher) 'executes file)]
          [changes? ((current-file-watcher) 'writes file)]
          [(regexp-match? #rx#"^/dev/u?random$" (path->bytes file))
           ((current-file-watcher) 'draws file)]
          [(in-project? file) ((current-file-watcher) 'reads file)])))

;; -> void
(define (take-over-loading!)
  (current-load/use-compiled (project-loader (current-load/use-compiled)))
  (current-module-name-resolver (project-resolver (current-module-name-resolver)))
  (current-security-guard (make-security-guard (current-security-guard) watch-file void void)))

;; name (phase -> any) -> (listof name)
;; What a module of the project imports at some phases.
(define (imports-of name wanted-phase?)
  (for*/list ([group (in-list (if (in-project? (file-of name))
                                  (module->imports (module-path-of name))
                                  '()))]
              #:when (and (car group) (wanted-phase? (car group)))
              [index (in-list (cdr group))])
    (resolved-module-path-name (module-path-index-resolve (rebase index name)))))

;; module-path-index name -> module-path-index
(define (rebase index name)
  (define-values (path base) (module-path-index-split index))
  (cond [(not path) (module-path-index-join (module-path-of name) #f)]
        [(module-path-index? base) (module-path-index-join path (rebase base name))]
        [else index]))

;; (listof module-path) -> void
(define (instantiate-libraries! entries)
  (define names (map (λ (entry) (if (pair? entry) (cdr entry) entry)) entries))
  (for ([name (in-list (reverse (closure (λ (name) (imports-of name zero?)) names)))]
        #:when (path? (file-of name))
        #:unless (in-project? (file-of name)))
    (dynamic-require (module-path-of name) 0)))

;; path (phase -> any) -> (listof path)
(define (files-imported-by file wanted-phase?)
  (for*/list ([name (in-list (hash-ref modules-in file '()))]
              [import (in-list (imports-of name wanted-phase?))]
              #:when (in-project? (file-of import)))
    (file-of import)))

(define needs (make-hash))

;; (listof path) -> (listof path)
;; These, and every file whose change could matter to them.
(define (files-needed-by files)
  (closure (λ (file)
             (hash-ref! needs file
                        (λ () (append (files-imported-by file values)
                                      (hash-ref consulted-by file '())))))
           files))

;; path -> any
(define (used-by-reader? file)
  (and (positive? (hash-count readers))
       (member (real-path file) (map real-path (files-needed-by (hash-keys readers))))))

;; path -> (listof path)
;; The files whose code or text is used while this one compiles.
(define (compile-time-needs file)
  (define imported (closure (λ (file) (files-imported-by file values)) (list file)))
  (files-needed-by (append (files-imported-by file (λ (phase) (not (zero? phase))))
                           (remove* imported (hash-ref consulted-by file '())))))

;; ---- Replacing a file

;; path -> (listof symbol)
;; The variables that other modules may be linked to. Those that the expander lifts out of
;; expressions have unreadable names, and are used nowhere else.
(define (variables-of file)
  (for*/list ([name (in-list (hash-ref modules-in file))]
              [group (in-list (module->indirect-exports (module-path-of name)))]
              [variable (in-list (cdr group))]
              #:unless (regexp-match? #rx"^lifted/" (symbol->string variable)))
    variable))

;; path -> void
(define (declare-afresh file) (declare-module file (read-module file)))

;; path -> boolean
;; Replaces a module under its dependents and its own tests. False if they no longer fit it.
(define (swap-in! file)
  (define before (variables-of file))
  (declare-module file (without-test-submodule (read-module file)) #t)
  (hash-remove! latest-code file) ; Another namespace may want its tests.
  (null? (remq* (variables-of file) before)))

;; (-> any) -> (or/c string #f)
;; Typed Racket shows each of its errors, and then raises a summary.
(define (error-from compile)
  (define shown #f)
  (with-handlers ([(λ (_) #t)
                   (λ (raised)
                     (or shown (if (exn? raised) (exn-message raised) (format "~s" raised))))])
    (parameterize ([error-display-handler (λ (message _) (set! shown (or shown message)))])
      (compile))
    #f))

;; path (listof (cons path string)) -> (or/c string #f)
;; The error of a broken module that this file needs.
(define (message-for file broken)
  (for/or ([needed (in-list (files-needed-by (list file)))])
    (cond [(assoc needed broken) => cdr] [else #f])))

;; (listof path) -> (listof (cons path string))
;; Declares the files in order, and gives those that do not compile. Only a matrix needs them all.
(define (declare-each files)
  (for/fold ([broken '()] #:result (reverse broken))
            ([file (in-list files)]
             #:when (or (null? broken) (and matrix? (not (message-for file broken)))))
    (define message (error-from (λ () (declare-afresh file))))
    (if message (cons (cons file message) broken) broken)))

;; path path string -> (or/c string #f)
;; The culprit has failed with this message. Gives why the changed module does not compile, even
;; without its tests. A file that others include is no module, so their message counts for it.
(define (compile-error-of changed culprit message)
  (define form (with-handlers ([exn:fail? (λ (_) #f)]) (read-module changed)))
  (define bare (and form (without-test-submodule form)))
  (cond [(not form) message]
        [(not (equal? (real-path culprit) (real-path changed))) #f]
        [(equal? (syntax->datum bare) (syntax->datum form)) message]
        [else (error-from (λ () (declare-module changed bare)))]))

;; path boolean -> (values (listof path) (listof (cons path string)))
;; Compiles what a change to a file calls for. Gives the names under which the file is known, and the
;; modules that no longer compile. A `local?` change lies inside one expression, so that other modules
;; compile as they did.
(define (redeclare! changed local?)
  (define real (real-path changed))
  (define (changed? file) (equal? (real-path file) real))
  (define names (filter changed? (files-needed-by declared-files)))
  (define (affected? needed) (ormap (λ (name) (member name needed)) names))
  (define stale (filter (λ (file) (affected? (files-needed-by (list file)))) declared-files))
  (define swapped? #f)
  (define (declare-stale)
    (for ([file (in-list stale)]) (hash-remove! latest-code file))
    (declare-each (reverse stale)))
  (when (used-by-reader? changed)
    (set! reader-namespace (make-base-empty-namespace)))
  (define message
    (and local?
         (not reader-namespace)
         (not (ormap (λ (file) (affected? (compile-time-needs file))) stale))
         (error-from (λ () (set! swapped? (andmap swap-in! names))))))
  (values (cons changed names)
          (cond [message (list (cons changed message))]
                [swapped? '()]
                [else (declare-stale)])))

;; (listof path) -> void
;; From now on, a change is followed up only in these files.
(define (keep-declared! files)
  (set! declared-files (filter (λ (file) (member file files)) declared-files)))
