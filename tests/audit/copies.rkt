#lang racket
;; Copies of a project, in which commands run under bubblewrap. A command sees its copy at the
;; project's own path, with the project's collections linked, and can change nothing else.

(require setup/getinfo)

(provide (contract-out
          [copy? (-> any/c boolean?)]
          [declared-collections (-> path? (listof (cons/c (or/c 'multi string?) path?)))]
          [make-copy (-> path? path? copy?)]
          [call-with-copy (-> copy? (-> copy? any/c) any/c)]
          [replace-file! (-> copy? path-string? bytes? void?)]
          [confined (->* (copy? real?) #:rest (listof path-string?) (listof path-string?))]
          [passes-in? (->* (copy? real?) #:rest (listof path-string?) boolean?)]))

;; The folder has `project`, `addons`, `compiled` and `tmp` in it. Compiled code goes there, as some
;; installed modules come without any.
(struct copy (project folder))

(define addons (find-system-path 'addon-dir))
(define MOST-KIBIBYTES (* 4 1024 1024))

;; copy string -> path
(define (part-of place name) (build-path (copy-folder place) name))

;; string path-string ... -> boolean
(define (succeeds? name . arguments)
  (define program (or (find-executable-path name) (raise-user-error (~a name " is missing"))))
  (parameterize ([current-input-port (open-input-string "")])
    (apply system* program arguments)))

;; Gives the command line that runs the command in the copy, for at most so many seconds.
(define (confined place seconds . command)
  (match-define (copy project folder) place)
  (define own-addons (if (directory-exists? addons) addons (part-of place "addons")))
  (list* "timeout" "--foreground" "-s" "KILL" (~a (exact-ceiling seconds))
         "bwrap" "--ro-bind" "/" "/" "--dev" "/dev" "--unshare-pid" "--die-with-parent"
         "--bind" folder folder "--bind" (part-of place "project") project
         "--bind" (part-of place "addons") own-addons "--setenv" "PLTADDONDIR" own-addons
         "--setenv" "PLTCOMPILEDROOTS" (~a (part-of place "compiled") ":")
         "--setenv" "XDG_CACHE_HOME" (part-of place "compiled")
         "--setenv" "TMPDIR" (part-of place "tmp") "--chdir" project
         "sh" "-c" (~a "ulimit -v " MOST-KIBIBYTES "; exec \"$@\"") "sh" command))

(define (passes-in? place seconds . command)
  (apply succeeds? (apply confined place seconds command)))

;; Pairs what each info.rkt says of its collection with its folder.
(define (declared-collections project)
  (for*/list ([file (in-directory project)]
              #:when (equal? (file-name-from-path file) (build-path "info.rkt"))
              [name (in-value ((get-info/full (path-only file)) 'collection (const #f)))]
              #:when (or (eq? name 'multi) (string? name)))
    (cons name (path-only file))))

;; The copy has no compiled code.
(define (make-copy project folder)
  (define made (copy project folder))
  (make-directory* (part-of made "tmp"))
  (succeeds? "cp" "-a" project (part-of made "project"))
  (if (directory-exists? addons)
      (succeeds? "cp" "-a" addons (part-of made "addons"))
      (make-directory (part-of made "addons")))
  (succeeds? "find" (part-of made "project") "-name" "*.zo" "-delete")
  (for ([collection (declared-collections project)])
    (match collection
      [(cons 'multi root) (passes-in? made 60 "raco" "link" "--root" root)]
      [(cons name root) (passes-in? made 60 "raco" "link" "--name" name root)]))
  made)

;; Lends a copy of a copy, and drops what is printed meanwhile.
(define (call-with-copy original use)
  (define folder (make-temporary-directory #:base-dir (path-only (copy-folder original))))
  (succeeds? "cp" "-aT" (copy-folder original) folder)
  (begin0 (parameterize ([current-output-port (open-output-nowhere)]
                         [current-error-port (open-output-nowhere)])
            (use (copy (copy-project original) folder)))
          (delete-directory/files folder)))

(define (replace-file! place path text)
  (display-to-file text (build-path (part-of place "project") path) #:exists 'replace))
