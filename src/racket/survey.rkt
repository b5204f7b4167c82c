;; Asks Racket what a project's info.rkt files and the user's links say.
;;
;;   survey.rkt ROOT TOP ADDONS own-path|moved INFO-FOLDER...
;;
;; TOP is where the snapshot of / stands. If the project has collections, this fills ADDONS with a
;; stand-in for the user's add-on folder, whose links lead to where the tests see the project, and
;; on descriptor 3 says `collection NAME FOLDER` for each, unnamed for a folder of collections.
;; It also says `omit PATH` and `include PATH` for what `raco test` would, and for a test's settings
;; `test PATH`, followed by `argument TEXT`, `timeout SECONDS` or `lock NAME`.
(module survey racket/base
  (require ffi/unsafe/port racket/file racket/path setup/dirs setup/getinfo setup/link)

  ;; Folders are bytes here, which no locale can spoil.
  (define-values (root top addons moved? info-folders)
    (apply (lambda (root top addons place . folders)
             (values root top addons (equal? place #"moved") folders))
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

  (for* ([folder info-folders]
         [kind '((argument . test-command-line-arguments) (timeout . test-timeouts)
                 (lock . test-lock-names))]
         [entries (in-value (info-value folder (cdr kind)))]
         #:when (list? entries)
         [entry entries]
         #:when (and (list? entry) (= (length entry) 2) (path-string? (car entry))))
    (fprintf channel "test ~a\n" (plain (path->complete-path (car entry) (bytes->path folder))))
    (for ([value (if (list? (cadr entry)) (cadr entry) (cdr entry))])
      (fprintf channel "~a ~a\n" (car kind) (if (rational? value) (exact->inexact value) value))))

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

  ;; bytes path -> path
  ;; Where the tests find a folder. A moved one is named from `base`, so that the name holds in each
  ;; copy of the snapshot.
  (define (place-of folder base)
    (if moved?
        (find-relative-path base (bytes->path (bytes-append top folder)))
        (bytes->path folder)))

  ;; path path -> void
  (define (link-other-contents real stand-in)
    (for ([name (if (directory-exists? real) (directory-list real) '())]
          #:unless (regexp-match? #rx"^[._]LOCK" name)
          #:unless (file-or-directory-type (build-path stand-in name)))
      (make-file-or-directory-link (build-path real name) (build-path stand-in name))))

  ;; path path -> void
  ;; `raco test -p` finds a linked package in the table of packages, which names it from its folder.
  (define (redirect-packages real stand-in)
    (define (redirect part)
      (define fields (and (prefab-struct-key part) (cdr (vector->list (struct->vector part)))))
      (define source (and fields (car fields)))
      (cond
        [(and (pair? source) (memq (car source) '(link static-link clone)))
         (define folder (plain (path->complete-path (cadr source) real)))
         (define place (if (holds? root folder) (place-of folder stand-in) (bytes->path folder)))
         (apply make-prefab-struct (prefab-struct-key part)
                (list* (car source) (path->string place) (cddr source)) (cdr fields))]
        [else part]))
    (when (file-exists? (build-path real "pkgs.rktd"))
      (make-directory stand-in)
      (write-to-file (for/hash ([(name entry) (file->value (build-path real "pkgs.rktd"))])
                       (values name (redirect entry)))
                     (build-path stand-in "pkgs.rktd"))
      (link-other-contents real stand-in)))

  (when (pair? own-links)
    (make-directory* stand-in)
    (write-to-file (append (for/list ([link own-links])
                             (list (car link) (path->bytes (place-of (cadr link) stand-in))))
                           (installed-links #t))
                   (build-path stand-in "links.rktd"))
    (redirect-packages (build-path real-addons "pkgs") (build-path stand-in "pkgs"))
    (link-other-contents real-addons stand-in)
    (for ([link own-links])
      (fprintf channel "collection ~a ~a\n" (if (string? (car link)) (car link) "") (cadr link))))
  (flush-output channel))
