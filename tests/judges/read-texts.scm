;; For Guile and Chez Scheme. Reads pairs of strings from standard input: a text, and a list that
;; spells its datums plainly. Prints those that differ here, and then the number of pairs that read.
(define (datums-of text)
  (call/cc
   (lambda (return)
     (with-exception-handler
      (lambda (problem) (return #f))
      (lambda () (read (open-input-string (string-append "(" text "\n)"))))))))

;; The smallest parts that differ.
(define (first-difference ours theirs)
  (cond ((not (and (pair? ours) (pair? theirs))) (list ours 'not theirs))
        ((equal? (car ours) (car theirs)) (first-difference (cdr ours) (cdr theirs)))
        (else (first-difference (car ours) (car theirs)))))

(let loop ((count 0))
  (let* ((text (read)) (claimed (read)))
    (if (eof-object? text)
        (display count)
        (let ((datums (datums-of text)))
          (when (and datums (not (equal? (list datums) (datums-of claimed))))
            (write (first-difference datums (car (or (datums-of claimed) '(unreadable)))))
            (newline))
          (loop (if datums (+ count 1) count))))))
