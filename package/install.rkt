#lang racket/base
;; Builds the command and the library when `raco setup` installs the package from its sources.

(require racket/system)
(provide pre-installer)

;; path path -> void; what `make install` copies has no Makefile, and is already built.
(define (pre-installer collects root)
  (parameterize ([current-directory root])
    (when (file-exists? "Makefile")
      (unless (system "make -s BUILD=build build/sxmut build/libsxmut.so.0")
        (raise-user-error 'sxmut "`make` failed in ~a; docs/install.md names what it needs" root)))))
