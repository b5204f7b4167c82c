;; Holds the analysis's table of Scheme, whose files are the arguments, against the Scheme that runs
;; this, and prints what is wrong in it. Chez Scheme judges R6RS and its own library, and Guile the
;; others that it has.
(import (rnrs) (rnrs eval))

(define chez? (guard (_ (else #f)) (environment '(chezscheme))))

;; Chez Scheme's reader takes neither keywords nor @.
(define (read-table path)
  (let ((in (open-string-input-port
             (list->string (map (lambda (c) (case c ((#\# #\@) #\%) (else c)))
                                (string->list (call-with-input-file path get-string-all)))))))
    (let loop ((datums '()))
      (let ((datum (read in)))
        (if (eof-object? datum) datums (loop (cons datum datums)))))))

(define datums (apply append (map read-table (cdr (command-line)))))
(define (headed word) (filter (lambda (datum) (eq? (car datum) word)) datums))
(define libraries (headed 'library))

(define (flatten tree) (if (list? tree) (apply append (map flatten tree)) (list tree)))
(define forms
  (flatten (map (lambda (row) (if (pair? (cadr row)) (caadr row) (cadr row))) (headed 'define-form))))

(define (listed-exports name)
  (let ((library (find (lambda (each) (member name (cadr each))) libraries)))
    (apply append (cdddr library) (map listed-exports (caddr library)))))

(define every-export
  (fold-left (lambda (all name) (if (memq name all) all (cons name all)))
             '() (apply append (map cdddr libraries))))

(define (real-exports name)
  (if chez?
      ((eval 'library-exports (environment '(chezscheme))) name)
      (eval `(let ((names '()) (interface (resolve-interface ',name)))
               (for-each (lambda (part) (module-for-each (lambda (n _) (set! names (cons n names))) part))
                         (cons interface (module-uses interface)))
               names)
            (environment '(guile)))))

(define (value? name library)
  (guard (_ (else #f)) (eval name library) #t))

(define (report library problem names)
  (unless (null? names) (write (list library problem names)) (newline)))

;; A name without a row is taken for a value, whose operands are expressions.
(define (judge name)
  (let* ((library (environment name)) (listed (listed-exports name)) (real (real-exports name))
         (usable? (lambda (each) (or (memq each forms) (value? each library)))))
    (report name 'also-exports
            (filter (lambda (each) (and (memq each real) (not (memq each listed)) (usable? each)))
                    every-export))
    (report name 'does-not-export
            (remp (lambda (each) (or (memq each '(% %%)) (and (memq each real) (usable? each))))
                  listed))))

(for-each (lambda (library)
            (let ((name (find pair? (cadr library))))
              (when (and name (eq? (not chez?) (not (memq (car name) '(rnrs chezscheme))))
                         (guard (_ (else #f)) (environment name)))
                (judge name))))
          libraries)
