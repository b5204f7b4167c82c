;; Asks Racket what a project's info.rkt files and the user's links say.
;;
;;   survey.rkt ROOT TOP ADDONS INFO-FOLDER...
;;
;; TOP is where the snapshot of / stands. If the project has collections, this fills ADDONS with a
;; stand-in for the user's add-on folder, whose links lead to the snapshot, and on descriptor 3
;; says `collection NAME FOLDER` for each, with no name for a folder of collections. It also says
;; `omit PATH` and `include PATH` for what `raco test` would.
(module survey racket/base
  (require ffi/unsafe/port racket/file racket/path setup/dirs setup/getinfo setup/link)

  ;; Folders are bytes here, which no locale can spoil.
  (define-values (root top addons info-folders)
    (apply (lambda (root top addons . folders) (values root top addons folders))
           (map string->bytes/latin-1 (vector->list (current-command-line-arguments)))))
  (define channel (unsafe-file-descriptor->port 3 'channel '(write)))

  ;; path-string -> bytes, with no slash at the end
  (define (plain path)
    (regexp-replace #rx#"/$" (path->bytes (simplify-path path #f)) #""))

  ;; bytes symbol -> any; an info.rkt that cannot be read says nothing.
  (define (info-value folder key)
    (with-handlers ([exn:fail? (lambda (failure) #f)])
      ((get-info/full (bytes->path (bytes-append top folder))) key (lambda () #f))))

  ;; bytes symbol -> (listof path)
  (define (listed-paths folder key)
    (define listed (info-value folder key))
    (define path (bytes->path folder))
    (cond
      [(eq? listed 'all) (list path)]
      [(list? listed) (apply append (map (lambda (item) (paths-matching path item)) listed))]
      [else '()]))

  ;; path any -> (listof path)
  (define (paths-matching folder item)
    (cond
      [(path-string? item) (list (path->complete-path item folder))]
      [(regexp? item) (for/list ([path (in-directory folder (lambda (p) (not (link-exists? p))))]
                                 #:when (regexp-match? item path))
                        path)]
      [else '()]))

  (for* ([folder info-folders]
         [kind '((omit . test-omit-paths) (include . test-include-paths))]
         [path (listed-paths folder (cdr kind))])
    (fprintf channel "~a ~a\n" (car kind) (plain path)))

  ;; A link is (list (or/c string 'root) bytes).

  ;; boolean -> (listof link)
  (define (installed-links user?)
    (append (for/list ([entry (links #:user? user? #:with-path? #t)])
              (list (car entry) (plain (cdr entry))))
            (for/list ([path (links #:user? user? #:root? #t)])
              (list 'root (plain path)))))

  (define declared-links
    (for*/list ([folder info-folders]
                [name (in-value (info-value folder 'collection))]
                #:when (or (string? name) (eq? name 'multi)))
      (list (if (string? name) name 'root) folder)))

  ;; bytes bytes -> boolean
  (define (holds? folder path)
    (regexp-match? (bytes-append #"^" (regexp-quote folder) #"(/|$)") path))

  (define own-links
    (append declared-links
            (for*/list ([link (append (installed-links #t) (installed-links #f))]
                        #:when (directory-exists? (bytes->path (cadr link)))
                        [real (in-value (plain (normalize-path (bytes->path (cadr link)))))]
                        #:when (or (holds? root real) (holds? real root)))
              (list (car link) real))))

  (define real-addons (build-path (find-system-path 'addon-dir) (get-installation-name)))
  (define stand-in (build-path (bytes->path addons) (get-installation-name)))

  ;; link -> link; relative, so that it holds in each copy of the snapshot.
  (define (into-snapshot link)
    (define copy (bytes->path (bytes-append top (cadr link))))
    (list (car link) (path->bytes (find-relative-path stand-in copy))))

  (when (pair? own-links)
    (make-directory* stand-in)
    (write-to-file (append (map into-snapshot own-links) (installed-links #t))
                   (build-path stand-in "links.rktd"))
    (for ([name (if (directory-exists? real-addons) (directory-list real-addons) '())]
          #:unless (file-exists? (build-path stand-in name)))
      (make-file-or-directory-link (build-path real-addons name) (build-path stand-in name)))
    (for ([link own-links])
      (fprintf channel "collection ~a ~a\n" (if (string? (car link)) (car link) "") (cadr link))))
  (flush-output channel))
