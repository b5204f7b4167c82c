(use-modules (srfi srfi-64) (intervals))

(test-begin "intervals")

;; No test uses the default width.
(test-equal "an interval has a width" '(2 . 5) (interval 2 #:width 3))

(test-assert "the start is inside" (contains? '(2 . 5) 2))
(test-assert "the end is outside" (not (contains? '(2 . 5) 5)))

;; No two intervals here just touch.
(test-equal "the shared part" '(3 . 5) (overlap '(1 . 5) '(3 . 8)))
(test-equal "nothing shared" #f (overlap '(1 . 2) '(4 . 6)))
(test-equal "merging sorts and joins"
  '((1 . 6) (8 . 9))
  (merge-intervals '((8 . 9) (1 . 4) (3 . 6))))

(test-end "intervals")
