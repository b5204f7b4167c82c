#lang racket/base
;; The project's modules: loading them from source, and knowing what depends on what. The server
;; declares them but never runs them; only libraries are instantiated before a fork.

(require (only-in racket/port port->bytes) "raco.rkt" "setting.rkt" "substitutes.rkt"
         "system.rkt")
(provide take-over-loading! on-read
         current-declarer read-module expand-module compile-module declare-module
         declare-compiled code-of current-file-watcher instantiate-libraries! library-needs-project
         declared-files files-needed-by files-required-by files-with-tests-imported-by
         files-used-by-readers compile-time-needs variables-of require-again! reader?
         in-project? folder-of file-text replace-text! forget-code! read-apart! keep-declared!)

(define here ; This folder holds all of sxmut's own modules.
  (simplify-path (build-path (variable-reference->module-source (#%variable-reference)) 'up 'up) #f))

;; path -> path
(define (folder-of path)
  (define-values (folder _name _must-be-folder?) (split-path path))
  folder)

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

;; -> void
(define (read-apart!) (set! reader-namespace (make-base-empty-namespace)))

;; path -> boolean
(define (reader? file) (hash-ref readers file #f))

;; These files are read as if they held other bytes.
(define replaced-texts (make-hash))

;; path bytes -> void
(define (replace-text! file text) (hash-set! replaced-texts file text))

;; path -> bytes
;; Opening it is the only access, so that a watcher can count them.
(define (file-text file)
  (or (hash-ref replaced-texts file #f) (call-with-input-file* file port->bytes)))

;; (box (path syntax -> syntax))
;; This may change each module that is read.
(define on-read (box (λ (_ module) module)))

;; path [path] -> syntax
(define (read-module file [text file]) ((unbox on-read) file (read-as-written file text)))

;; path path -> syntax
(define (read-as-written file text)
  (define in (open-input-bytes (file-text text) text))
  (port-count-lines! in)
  (parameterize ([current-load-relative-directory (folder-of file)] [reading? #t]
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

;; path -> (or/c compiled-expression #f)
(define (code-of file) (hash-ref latest-code file #f))

;; path -> void
(define (forget-code! file) (hash-remove! latest-code file))

;; path (-> any) -> any
(define (as-module-of file thunk)
  (parameterize ([current-module-declare-name (make-resolved-module-path file)]
                 [current-module-declare-source #f]
                 [current-load-relative-directory (folder-of file)])
    (thunk)))

;; syntax -> syntax
(define (with-module-keyword form)
  (datum->syntax form (cons (namespace-module-identifier) (cdr (syntax-e form))) form form))

;; A macro may load a module at another phase, or into another namespace.
(define own-namespace (current-namespace))

;; path syntax -> syntax
(define (expand-module file form)
  (parameterize ([current-namespace own-namespace])
    (as-module-of file (λ () (expand-syntax (with-module-keyword form))))))

;; path syntax -> compiled-expression
;; Nothing is inlined, so that the module can be replaced under those that use it.
(define (compile-module file form)
  (parameterize ([current-namespace own-namespace] [compile-enforce-module-constants #f])
    (as-module-of file (λ () (compile-syntax (with-module-keyword form))))))

;; path compiled-expression -> void
(define (declare-compiled file code)
  (hash-set! latest-code file code)
  (parameterize ([compile-enforce-module-constants #f])
    (as-module-of file (λ () (eval code)))))

;; path syntax [boolean] -> void
;; Only a module's last version may be inlined.
(define (declare-module file form [last? #f])
  (parameterize ([compile-enforce-module-constants last?])
    (define code (as-module-of file (λ () ((current-compile) (with-module-keyword form) #t))))
    (declare-compiled file code)))

;; (parameter (path -> void))
(define current-declarer (make-parameter (λ (file) (declare-module file (read-module file)))))

;; ---- What is known of the files

(define declared '())               ; the latest first, so each comes before those that it requires
(define modules-in (make-hash))     ; file -> its module's name and those of its submodules
(define consulted-by (make-hash))   ; file -> files that were read or resolved while it compiled
(define library-needs-project (box #f))

;; (parameter (symbol path -> void))
;; Is told which of the project's files the code that runs uses, and of any other that it looks for.
;; The access is `requires`, `reads`, `writes`, `executes`, `draws`, `seeks`, `lists` or `dates`; or
;; `connects`, with the root for a path.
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
  (unless (member file declared)
    (set! declared (cons file declared))))

;; -> (listof path)
(define (declared-files) declared)

;; (listof path) -> void
;; From now on, a change is followed up only in these files.
(define (keep-declared! files)
  (set! declared (filter (λ (file) (member file files)) declared)))

;; path -> (listof path)
;; The project's modules that were loaded as this one compiled.
(define (files-required-by file)
  (filter (λ (other) (and (member other declared) (not (equal? other file))))
          (reverse (hash-ref consulted-by file '()))))

;; path boolean -> boolean
;; Loads a module as compiling the one in hand would.
(define (require-again! file as-reader?)
  (unless (path-within root file) (hash-set! neighbours file #t))
  (when as-reader? (hash-set! readers file #t))
  (with-handlers ([exn:fail? (λ (_) #f)]) (module-declared? file #t)))

(define ((project-loader load-library) file expected)
  (cond [(not (and expected (in-project? file) (file-exists? file)))
         (parameterize ([current-file-watcher
                         (if (in-project? file) (current-file-watcher) (library-file-watcher))]
                        [expanding-project? #f])
           (load-library file expected))]
        [(and (pair? expected) (not (car expected))) (void)] ; asks for a submodule's bytecode
        [(hash-ref latest-code file #f) => (λ (code) (declare-compiled file code))]
        [else (load-project-file file (current-declarer))]))

;; -> (symbol path -> void)
(define (library-file-watcher)
  (define outer (current-file-watcher))
  (λ (what path)
    (when (and (not (memq what '(seeks dates connects))) (in-project? path))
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
  (when (and path (not (regexp-match? #rx#"[.]zo$|^/[.]sxmut-note/" (path->bytes path))))
    (define file (simplify-path (path->complete-path path) #f))
    (define changes? (or (does? 'write) (does? 'delete)))
    (when (and changes? (hash-ref latest-code file #f))
      (hash-clear! latest-code))
    (when (memq who '(file-or-directory-modify-seconds file-or-directory-stat))
      ((current-file-watcher) 'dates file))
    (when (eq? who 'directory-list)
      ((current-file-watcher) 'lists file))
    (cond [(or (equal? modes '(exists))
               (and (eq? who 'file-or-directory-modify-seconds) (not changes?)))
           ((current-file-watcher) 'seeks file)]
          [(does? 'execute) ((current-file-watcher) 'executes file)]
          [changes? ((current-file-watcher) 'writes file)]
          [(regexp-match? #rx#"^/dev/u?random$" (path->bytes file))
           ((current-file-watcher) 'draws file)]
          [(in-project? file) ((current-file-watcher) 'reads file)]
          [else ((current-file-watcher) 'seeks file)])))

;; -> void
(define (take-over-loading!)
  (use-substitutes!)
  (define load (project-loader (current-load/use-compiled)))
  (current-load/use-compiled
   (λ (file expected)
     (if (expanding-project?) (parameterize-break #f (load file expected)) (load file expected))))
  (current-module-name-resolver (project-resolver (current-module-name-resolver)))
  (define (watch-network . _) ((current-file-watcher) 'connects root))
  (current-security-guard
   (make-security-guard (current-security-guard) watch-file watch-network void)))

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
;; It gives a copy, since Racket does not load the module of an index that is resolved already.
(define (rebase index name)
  (define-values (path base) (module-path-index-split index))
  (cond [(not path) (module-path-index-join (module-path-of name) #f)]
        [else (module-path-index-join path (if (module-path-index? base) (rebase base name) base))]))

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

;; -> (listof path)
(define (files-used-by-readers) (files-needed-by (hash-keys readers)))

;; path -> (listof path)
(define (files-with-tests-imported-by file)
  (for*/list ([name (in-list (hash-ref modules-in file '()))]
              [import (in-list (imports-of name values))]
              #:when (and (pair? import) (memq 'test import) (in-project? (car import))))
    (car import)))

(define compile-needs (make-hash))

;; path -> (listof path)
;; The files whose code or text is used while this one compiles.
(define (compile-time-needs file)
  (define (find)
    (define imported (closure (λ (file) (files-imported-by file values)) (list file)))
    (files-needed-by (append (files-imported-by file (λ (phase) (not (zero? phase))))
                             (remove* imported (hash-ref consulted-by file '())))))
  (hash-ref! compile-needs file find))

;; path -> (listof symbol)
;; The variables that other modules may be linked to. Those that the expander lifts out of
;; expressions have unreadable names, and are used nowhere else.
(define (variables-of file)
  (for*/list ([name (in-list (hash-ref modules-in file))]
              [group (in-list (module->indirect-exports (module-path-of name)))]
              [variable (in-list (cdr group))]
              #:unless (regexp-match? #rx"^lifted/" (symbol->string variable)))
    variable))
