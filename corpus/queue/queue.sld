;; A persistent queue: items leave from the front list and join the back list, which is reversed.
(define-library (queue)
  (export empty-queue queue-empty? queue-length queue-first enqueue dequeue queue->list)
  (import (scheme base))
  (begin
    (define-record-type <queue>
      (make-queue front back size)
      queue?
      (front front)
      (back back)
      (size queue-length))

    (define empty-queue (make-queue '() '() 0))

    (define (queue-empty? q)
      (= (queue-length q) 0))

    ;; The front may be empty only when the whole queue is.
    (define (balance front back size)
      (if (null? front)
          (make-queue (reverse back) '() size)
          (make-queue front back size)))

    (define (enqueue q item)
      (balance (front q) (cons item (back q)) (+ (queue-length q) 1)))

    (define (dequeue q)
      (when (queue-empty? q)
        (error "dequeue: the queue is empty"))
      (balance (cdr (front q)) (back q) (- (queue-length q) 1)))

    (define (queue-first q)
      (car (front q)))

    (define (queue->list q)
      (append (front q) (reverse (back q))))))
