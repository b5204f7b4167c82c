#lang racket/base
;; Lets a program load as DrRacket would load it, where there is no DrRacket and no display.

(require (only-in '#%unsafe unsafe-get-place-table))
(provide use-substitutes! own-module)

;; string -> path
(define (own-module name)
  (simplify-path (build-path (variable-reference->module-source (#%variable-reference)) 'up name) #f))

;; -> boolean
(define (headless?)
  (for/and ([name '("DISPLAY" "WAYLAND_DISPLAY")]) (equal? (or (getenv name) "") "")))

;; resolved-module-path -> any
(define (universe? resolved)
  (define name (resolved-module-path-name resolved))
  (and (path? name) (regexp-match? #rx#"/2htdp/universe[.](rkt|ss)$" (path->bytes name))))

;; namespace -> (string -> list)
;; Gives the objects that src/select/wxme.rkt has named. They must be those of the program's phase.
(define ((images-in namespace) hex)
  (parameterize ([current-namespace namespace])
    (define saved ((dynamic-require 'file/sha1 'hex-string->bytes) hex))
    (define in ((dynamic-require 'wxme 'wxme-port->port) (open-input-bytes saved)))
    (for/list ([item (in-port read-char-or-special in)]
               #:unless (or (char? item) (special-comment? item) (number? item)))
      item)))

;; -> void
(define (use-substitutes!)
  (define resolve (current-module-name-resolver))
  (define (substitute path)
    (cond [(eq? path 'sxmut/images) (own-module "images.rkt")]
          [(and (or (symbol? path) (and (pair? path) (eq? (car path) 'lib)))
                (regexp-match? #rx"universe" (format "~a" path))
                (universe? (resolve path #f #f #f))
                (headless?))
           (own-module "universe.rkt")]
          [else path]))
  (hash-set! (unsafe-get-place-table) 'sxmut-images (images-in (current-namespace)))
  (current-module-name-resolver
   (case-lambda [(resolved namespace) (resolve resolved namespace)]
                [(path relative-to form load?) (resolve (substitute path) relative-to form load?)])))
