;; For Guile and Chez Scheme. Reads pairs of a flonum and its exact value from standard input, and
;; prints each flonum that has another value here, and then the number of pairs.
(let loop ((count 0))
  (let* ((flonum (read)) (value (read)))
    (cond ((eof-object? flonum) (display count))
          (else
           (unless (and (inexact? flonum) (= (inexact->exact flonum) value))
             (write flonum)
             (newline))
           (loop (+ count 1))))))
