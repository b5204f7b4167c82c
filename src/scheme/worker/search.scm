;; Searches for operands on which a mutant's result is not the original's. A seed is a procedure and
;; its first operands. Each find is a line:
;;
;;   witness SEED "MUTANT ..." EXPECTED OPERAND ...     EXPECTED is empty for an error

;; Each is (MUTANT SITE), and has no witness yet.
(define targets '())
(define search-limits #f)

;; string -> any
;; The file holds (MICROSECONDS TRIES FILTER (TARGET ...) CONSTANT ...), with each constant as text.
(define (prepare-search path)
  (let ((request (read-file path)))
    (set! search-limits (list-head request 3))
    (set! targets (list-ref request 3))
    (set! constants (map datum-in (list-tail request 4)))))

;; any -> (or string #f)
;; Gives a short expression for a datum.
(define (literal-for value)
  (define fuel 60)
  (define (plain? x)
    (set! fuel (- fuel 1))
    (and (> fuel 0)
         (cond ((pair? x) (and (plain? (car x)) (plain? (cdr x))))
               ((vector? x) (plain? (vector->list x)))
               ((number? x) (and (= x x) (< (magnitude x) 1e30)))
               (else (or (string? x) (symbol? x) (char? x) (boolean? x) (null? x))))))
  (let ((text (and (plain? value) (with-output-to-string (lambda () (write value))))))
    (and text (< (string-length text) 200)
         (if (or (symbol? value) (pair? value) (null? value) (vector? value))
             (string-append "'" text)
             text))))

;; procedure list -> (or list 'error 'accident 'endless)
(define (outcome procedure operands)
  (define results 'endless)
  (call-with-current-continuation
   (lambda (return)
     (set! steps 0)
     (set! step-limit 20000)
     (set! at-step-limit (lambda (site) (return #f)))
     (with-output-to-string
       (lambda ()
         (set! results
               (call-handling-errors
                (lambda () (call-with-values (lambda () (apply procedure (fresh-copy operands))) list))
                (lambda (error) (if (accident? error) 'accident 'error))))))))
  results)

;; any -> (or string #f)
(define (expectation-for original)
  (if (eq? original 'error)
      ""
      (and (pair? original) (null? (cdr original)) (literal-for (car original)))))

;; any any -> boolean
(define (only-rounded? old new)
  (and (number? old) (number? new) (inexact? old) (inexact? new)
       (<= (magnitude (- old new)) (* 1e-9 (magnitude old)))))

;; list procedure list any -> boolean
(define (tells-apart? target procedure operands original)
  (vector-set! marks (cadr target) #t)
  (set! active-mutant (car target))
  (let ((mutated (outcome procedure operands)))
    (vector-set! marks (cadr target) #f)
    (if (eq? original 'error)
        (list? mutated)
        (and (not (eq? mutated 'endless))
             (not (and (pair? mutated) (only-rounded? (car original) (car mutated))))
             (not (eq? (comparison original mutated) 'same))))))

;; list procedure list -> boolean
(define (witness? target procedure operands)
  (let ((original (outcome procedure operands)))
    (and (literal-for operands) (expectation-for original)
         (equal? original (outcome procedure operands))
         (tells-apart? target procedure operands original))))

;; natural procedure list list -> any
(define (report-witness seed procedure found target)
  (let* ((operands (shrink found (lambda (operands) (witness? target procedure operands))))
         (original (outcome procedure operands))
         (expected (expectation-for original))
         (killed (filter (lambda (other) (and expected (tells-apart? other procedure operands original)))
                         targets)))
    (set! targets (filter (lambda (other) (not (memq other killed))) targets))
    (when (pair? killed)
      (apply say "witness" seed
             (apply string-append (map (lambda (each) (string-append (number->string (car each)) " "))
                                       killed))
             expected (map literal-for operands)))))

;; Each site has the number of the latest try that reached it, or #f.
(define reached-in (vector))

;; natural (list natural procedure any ...) -> (or 'new 'old #f)
;; Reports the witnesses among these operands, and tells what code they reach.
(define (try-entry number entry)
  (define news #f)
  (define (record site)
    (vector-set! marks site #f)
    (set! news (if (vector-ref reached-in site) (or news 'old) 'new))
    (vector-set! reached-in site number)
    #f)
  (vector-fill! marks record)
  (let* ((procedure (cadr entry)) (operands (cddr entry)) (original (outcome procedure operands)))
    (vector-fill! marks #f)
    (when (expectation-for original)
      (for-each (lambda (target)
                  (when (and (eqv? (vector-ref reached-in (cadr target)) number) (memq target targets)
                             (tells-apart? target procedure operands original)
                             (witness? target procedure operands))
                    (report-witness (car entry) procedure operands target)))
                targets))
    news))

;; (list natural procedure any ...) -> (list natural procedure any ...)
(define (varied entry)
  (if (null? (cddr entry))
      entry
      (let* ((at (+ 2 (random-below (length (cddr entry)))))
             (next (with-items entry at 1 (list (vary (list-ref entry at))))))
        (if (zero? (random-below 3)) (varied next) next))))

;; boolean (or list boolean) ... -> none
;; A seed that does not expand is #f. Operands that reach new code are varied further.
(define (search first . seeds)
  (define end (+ (microseconds) (car search-limits)))
  (unless (forbid-effects (caddr search-limits)) (end-process 1))
  (set! reached-in (make-vector (vector-length marks) #f))
  (let next ((number 0) (seeds seeds) (entries '()))
    (cond ((or (null? targets) (> number (cadr search-limits)) (> (microseconds) end)
               (and (null? seeds) (null? entries)))
           (end-process 0))
          ((pair? seeds)
           (let ((entry (and (pair? (car seeds)) (cons number (car seeds)))))
             (next (+ number 1) (cdr seeds)
                   (if (and entry (try-entry number entry)) (cons entry entries) entries))))
          (else (let ((entry (varied (pick entries))))
                  (next (+ number 1) '()
                        (if (and (literal-for (cddr entry)) (eq? (try-entry number entry) 'new))
                            (cons entry entries)
                            entries)))))))

