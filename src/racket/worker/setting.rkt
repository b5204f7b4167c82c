#lang racket/base
;; What sxmut says about the run, in the file that is the worker's first argument.

(require "raco.rkt")
(provide user-root root shared-folder tests matrix? switch-count switched-files
         (struct-out switched-file) project-path project-name path-within)

(define setting-file (decode-word (vector-ref (current-command-line-arguments) 0)))
(define setting (make-immutable-hasheq (call-with-input-file (bytes->path setting-file) read)))

;; symbol -> path
(define (folder name) (path->directory-path (bytes->path (hash-ref setting name))))

(define user-root (folder 'user-root))
(define root (folder 'root)) ; The copy is here, which is the same path if namespaces allow it.
(define shared-folder (folder 'shared))
(define matrix? (hash-ref setting 'matrix?))
(define switch-count (hash-ref setting 'switch-count))

;; bytes -> path
(define (project-path name) (simplify-path (build-path root (bytes->path name)) #f))

(define tests (hash-ref setting 'tests)) ; Each is (NAME SECONDS NEEDS-SUBMODULE? ARGUMENT ...).

;; `text` is the path of the file's text with the alternatives of its switches added.
(struct switched-file (name text typed?) #:prefab)
(define switched-files (hash-ref setting 'switched-files))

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
(define (project-name path) (or (path-within root path) (path->bytes path)))
