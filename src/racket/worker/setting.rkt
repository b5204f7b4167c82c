#lang racket/base
;; What sxmut says about the run, in the file that is the worker's first argument.

(require "raco.rkt" "system.rkt")
(provide user-root root shared-folder read-tests matrix? mutant-count
         sources build-folder (struct-out source) source-at project-path project-name path-within)

(define setting-file (decode-word (vector-ref (current-command-line-arguments) 0)))

;; -> hash
(define (read-setting) (make-immutable-hasheq (call-with-input-file (bytes->path setting-file) read)))

(define setting (read-setting))

;; symbol -> path
(define (folder name) (path->directory-path (bytes->path (hash-ref setting name))))

(define user-root (folder 'user-root))
(define root (folder 'root)) ; The copy is here, which is the same path if namespaces allow it.
(define shared-folder (folder 'shared))
(define matrix? (hash-ref setting 'matrix?))
(define build-folder (folder 'build))
(define mutant-count (hash-ref setting 'mutant-count))

;; bytes -> path
(define (project-path name)
  (simplify-path (if (equal? name #"") root (path->complete-path (bytes->path name) root)) #f))

;; -> (values list natural boolean)
;; Gives the tests as they are now, each as (NAME SECONDS NEEDS-SUBMODULE? ARGUMENT ...); the one with
;; which this worker's build starts; and whether they may yet turn out to be none.
(define (read-tests)
  (define now (read-setting))
  (values (hash-ref now 'tests) (hash-ref now 'first-test) (hash-ref now 'tentative?)))

;; A file of the project that sxmut has read.
(struct source
  (name
   interface   ; what other modules' code depends on, unless they run its code as they compile
   typed?
   first count ; the number of its first mutant, and how many it has
   switches    ; the path of its text with the alternatives of its switches added, or #f
   units)      ; each is (POSITION SPAN BODY?)
  #:prefab)

(define sources (hash-ref setting 'sources))

;; Of the names that a link gives to one file, the one with mutants counts.
(define by-path
  (for/hash ([source (in-list (sort sources < #:key source-count))])
    (values (real-path (project-path (source-name source))) source)))

;; path -> (or/c source #f)
(define (source-at file) (hash-ref by-path (real-path file) #f))

;; path path -> (or/c bytes #f)
;; The rest of the path, if it lies in the folder.
(define (path-within folder path)
  (define-values (start whole) (values (path->bytes folder) (path->bytes path)))
  (define size (bytes-length start))
  (and (> (bytes-length whole) size)
       (bytes=? start (subbytes whole 0 size))
       (subbytes whole size)))

;; path -> bytes
;; A file of the project has the same name on every worker, wherever that worker's copy stands.
(define (project-name path)
  (or (path-within root path) (if (equal? (path->directory-path path) root) #"" (path->bytes path))))
