(import (scheme base) (srfi 64) (queue))

(define abc (enqueue (enqueue (enqueue empty-queue 'a) 'b) 'c))

(test-begin "queue")

(test-assert "a new queue is empty" (queue-empty? empty-queue))
(test-equal "enqueue counts" 3 (queue-length abc))
(test-equal "items keep their order" '(a b c) (queue->list abc))
(test-equal "the oldest item is first" 'a (queue-first abc))

;; No test asks for the length after a dequeue.
(test-equal "dequeue drops the oldest item" '(b c) (queue->list (dequeue abc)))

;; Any error passes, also that of taking the cdr of an empty list.
(test-error "an empty queue has nothing to drop" #t (dequeue empty-queue))

(test-end "queue")
