;; Undetected mutants that this project accepts. `sxmut accept` writes this file.
(version 1)
(accepted "grades.rkt" "with-bonus" comparison-op-swap (from >) (to >=) (in (> total 100)) (why "the same at 100"))
(accepted "grades.rkt" "with-bonus" replace-constants/similar (from 100) (to 101) (in (> total 100)) (why "the same at 100"))
