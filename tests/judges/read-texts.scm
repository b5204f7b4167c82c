;; For Guile and Chez Scheme. Reads pairs of strings from standard input: a text, and a list that
;; spells its datums plainly. Prints those that differ here, and then the number of pairs that read.
(define (datums-of text)
  (call/cc
   (lambda (return)
     (with-exception-handler
      (lambda (problem) (return #f))
      (lambda () (read (open-input-string (string-append "(" text "\n)"))))))))

(let loop ((count 0))
  (let* ((text (read)) (claimed (read)))
    (if (eof-object? text)
        (display count)
        (let ((datums (datums-of text)))
          (when (and datums (not (equal? (list datums) (datums-of claimed))))
            (write (list text datums claimed))
            (newline))
          (loop (if datums (+ count 1) count))))))
