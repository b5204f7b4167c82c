#lang racket/base
;; Declares the project's modules with their switches, from stored code wherever that still holds.
;;
;; A module's code is stored under a hash of its text and its switches, with the state of each file
;; that it depends on. The workers tell sxmut which module they are about to build, so that each is
;; built once.

(require "placements.rkt" "project.rkt" "schemata.rkt" "setting.rkt" "slots.rkt" "system.rkt")
(provide declare-all declare-late! declare-with-insertion! declare-changed!)

(struct stored
  (findings
   used     ; the slots whose code ran as it was compiled
   required ; (NAME . READER?) for each of the project's modules that it loaded
   states)  ; (NAME WHOLE? STATE) for each file that it depends on
  #:prefab)

;; any ... -> string
(define (digest . parts)
  (define hash (sha1-bytes (string->bytes/utf-8 (format "~s" parts))))
  (apply string-append (for/list ([byte (in-bytes hash 0 8)])
                         (substring (number->string (+ 256 byte) 16) 1))))

;; path -> any
(define (contents-of file)
  (cond [(file-exists? file) (sha1-bytes (file-text file))]
        [else (and (directory-exists? file) (map path->bytes (directory-list file)))]))

(define keys (make-hash))

;; path -> string
;; Code may hold its own path, so workers share it only if their copies stand at the same place.
(define (key-of file)
  (hash-ref! keys file
             (λ ()
               (define source (source-at file))
               (define switches (and source (source-switches source)))
               (format "~a-~a" (digest (project-name file))
                       (digest (path->bytes file) (contents-of file)
                               (and source (cons (source-count source) (source-units source)))
                               (and switches (contents-of (bytes->path switches))))))))

(define interfaces (make-hash))

;; path boolean -> string
;; Nothing is inlined from a module, so a change to a function's body leaves its users as they are.
(define (state-of file whole?) (or (and (not whole?) (hash-ref interfaces file #f)) (key-of file)))

;; path stored compiled-expression -> #t
(define (declare-stored file entry code)
  (define source (source-at file))
  (declare-compiled file code)
  (note-findings! file (stored-findings entry) (stored-used entry))
  (when (and source (not (findings-exposed? (stored-findings entry))))
    (hash-set! interfaces file
               (digest (source-interface source) (sort (variables-of file) symbol<?))))
  #t)

;; ---- Stored code

;; path (-> any) -> any
(define (relative-to file thunk)
  (parameterize ([current-write-relative-directory (cons (folder-of file) (build-path "/"))]
                 [current-load-relative-directory (folder-of file)])
    (call-with-default-reading-parameterization
     (λ () (parameterize ([read-accept-compiled #t]) (thunk))))))

;; path -> boolean
;; Declares the module if its stored code still holds.
(define (declare-if-stored file)
  (define path (build-path build-folder (key-of file)))
  (define in (and (file-exists? path) (open-input-bytes (file-text path))))
  (define (next) (with-handlers ([exn:fail? (λ (_) #f)]) (relative-to file (λ () (read in)))))
  (define entry (and in (next)))
  (define (holds? name whole? state) (equal? (state-of (project-path name) whole?) state))
  (define code
    (and (stored? entry)
         (andmap (λ (other) (require-again! (project-path (car other)) (cdr other)))
                 (stored-required entry))
         (andmap (λ (state) (apply holds? state)) (stored-states entry))
         (next)))
  (and (compiled-module-expression? code) (declare-stored file entry code)))

;; path stored -> stored
;; Adds what the module depends on, once it is declared.
(define (with-dependencies file entry)
  (define needed (remove file (files-needed-by (list file))))
  (define ran (map (λ (slot) (project-path (car slot))) (stored-used entry)))
  (define whole (append ran (files-with-tests-imported-by file)
                        (apply append (map compile-time-needs (cons file needed)))))
  (struct-copy stored entry
               [required (for/list ([other (in-list (files-required-by file))])
                           (cons (project-name other) (reader? other)))]
               [states (for/list ([other (in-list needed)])
                         (define whole? (and (member other whole) #t))
                         (list (project-name other) whole? (state-of other whole?)))]))

;; path stored compiled-expression -> (or/c path #f)
;; A macro may have put a value into the code that cannot be written.
(define (write-draft file entry code)
  (define draft (build-path (find-system-path 'temp-dir) "sxmut-module"))
  (with-handlers ([exn:fail? (λ (_) #f)])
    (parameterize ([current-file-watcher void])
      (call-with-output-file* draft #:exists 'truncate
        (λ (out) (relative-to file (λ () (write entry out) (write code out))))))
    draft))

;; ---- Compiling

;; One module's expansion may load another, and this holds the slots that the first has used so far.
(define current-used (make-parameter (box '())))

;; -> void
(define (note-used!)
  (set-box! (current-used) (append (take-used-slots!) (unbox (current-used)))))

;; path (-> (values compiled-expression findings)) -> (values stored compiled-expression)
(define (compile-and-declare file compile)
  (note-used!)
  (parameterize ([current-used (box '())])
    (define-values (code findings) (compile))
    (note-used!)
    (define entry (stored findings (unbox (current-used)) '() '()))
    (declare-stored file entry code)
    (values entry code)))

;; path -> (or/c path #f)
(define (build file)
  (define-values (entry code) (compile-and-declare file (λ () (compile-with-switches file))))
  (write-draft file (with-dependencies file entry) code))

;; path -> any
;; sxmut answers the claim once no other worker is building the module.
(define (declare-shared file)
  (define draft #f)
  (unless (declare-if-stored file)
    (dynamic-wind (λ () (say 'claim (key-of file)) (hear))
                  (λ () (unless (declare-if-stored file) (set! draft (build file))))
                  (λ () (say (if draft 'built 'unclaim) (key-of file)) (hear)))))

;; (-> any) -> any
;; Calls a function that loads modules. One that has failed is not compiled again.
(define (declare-all load)
  (define failures (make-hash))
  (define (declare file)
    (cond [(hash-ref failures file #f) => raise]
          [else (with-handlers ([exn:fail? (λ (error) (raise (hash-ref! failures file error)))])
                  (declare-shared file))]))
  (begin0 (parameterize ([current-declarer declare]) (load))
          (note-used!)
          (forget-readers!)))

;; path -> void
;; Declares a file that no test needs.
(define (declare-late! file)
  (define (declare file)
    (unless (declare-if-stored file)
      (compile-and-declare file (λ () (compile-with-switches file)))))
  (parameterize ([current-declarer declare]) (void (module-declared? file #t))))

;; path bytes real (listof natural) -> void
;; Declares the file anew from a text that has gained something at this position, with the switches
;; of these mutants.
(define (declare-with-insertion! file text position mutants)
  (compile-and-declare
   file (λ () (compile-with-insertion file text position (numbered-in file mutants))))
  (void))

;; path (syntax -> syntax) (listof natural) -> void
;; Likewise for a change to its syntax that moves no site.
(define (declare-changed! file change mutants)
  (compile-and-declare file (λ () (compile-changed file change (numbered-in file mutants))))
  (void))

;; path (listof natural) -> (listof integer)
(define (numbered-in file mutants)
  (define first (cond [(source-at file) => source-first] [else 0]))
  (map (λ (one) (- one first)) mutants))
