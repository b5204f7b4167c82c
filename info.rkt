#lang info
;; The whole checkout is the Racket package, so that installing it can build the library.

(define collection "sxmut")
(define pkg-desc "Mutants of Racket programs as syntax objects, and mutation testing")
(define license 'MIT)
(define deps '("base"))
(define build-deps '("racket-doc" "scribble-lib"))

(define compile-omit-paths '("build" "corpus" "docs" "mutators" "src" "tests"))
(define pre-install-collection "package/install.rkt")
(define scribblings '(("package/sxmut.scrbl" () (library))))
(define raco-commands '(("sxmut" (submod sxmut/package/raco main) "list, show and test mutants" #f)))
