;; Makes the switch known to scripts and to libraries, and starts the worker.
(library (sxmut switch)
  (export sxmut-switch)
  (import (chezscheme) (sxmut worker))
  (define-syntax sxmut-switch expand-switch))

(import (sxmut switch))

(let ()
  (import (sxmut worker))
  (serve-trials (caddr (command-line))))
