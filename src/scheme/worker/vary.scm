;; Varies and shrinks the operands of a call, for the search.

(define chance 1)

;; natural -> natural
(define (random-below n)
  (set! chance (modulo (* chance 48271) 2147483647))
  (modulo (quotient chance 16) n))

;; (non-empty-listof any) -> any
(define (pick items) (list-ref items (random-below (length items))))

;; The constants of the code and the tests.
(define constants '())

;; (any -> boolean) any -> any
(define (constant-like kind? otherwise)
  (let ((alike (filter kind? constants)))
    (if (null? alike) otherwise (pick alike))))

;; -> char
(define (some-character)
  (let ((known (constant-like (lambda (x) (or (char? x) (and (string? x) (not (string=? x "")))))
                              #\a)))
    (case (random-below 6)
      ((0) (pick (string->list "aZ09 -")))
      ((1) (if (and (char? known) (char<? #\space known #\~))
               (integer->char (+ (char->integer known) (pick '(-1 1))))
               #\b))
      (else (if (char? known) known (pick (string->list known)))))))

;; list natural natural list -> list
(define (with-items items start count others)
  (append (list-head items start) others (list-tail items (min (length items) (+ start count)))))

;; list (-> list) (any -> any) -> list
(define (vary-items items new-items vary-item)
  (let* ((size (length items)) (at (random-below (+ size 1))))
    (case (if (= at size) 0 (random-below 7))
      ((0) (with-items items at 0 (new-items)))
      ((1) (with-items items at (+ 1 (random-below 3)) '()))
      ((2) (list-head items at))
      ((3) (with-items items at 0 (list (list-ref items at))))
      ((4) (if (even? at) (reverse items) (list-tail items at)))
      (else (with-items items at 1 (list (vary-item (list-ref items at))))))))

;; any -> any
(define (vary value)
  (cond ((zero? (random-below 8)) (constant-like (lambda (x) #t) 0))
        ((number? value)
         (+ (pick (list value value (- value) 0 (constant-like number? 2) (constant-like number? 10)))
            (pick '(-1 0 0 1))))
        ((string? value)
         (list->string (vary-items (string->list value)
                                   (lambda () (if (zero? (random-below 4))
                                                  (string->list (constant-like string? ""))
                                                  (list (some-character))))
                                   (lambda (old) (some-character)))))
        ((char? value) (some-character))
        ((symbol? value) (constant-like symbol? value))
        ((boolean? value) (not value))
        ((list? value)
         (vary-items value (lambda () (list (vary (if (null? value) 1 (pick value))))) vary))
        ((pair? value) (if (zero? (random-below 2))
                           (cons (vary (car value)) (cdr value))
                           (cons (car value) (vary (cdr value)))))
        ((vector? value) (list->vector (vary-items (vector->list value) (lambda () '(1)) vary)))
        (else value)))

;; list -> (listof list)
(define (shorter items)
  (map (lambda (at) (with-items items at 1 '())) (iota (length items))))

;; any -> list
(define (simpler value)
  (cond ((string? value) (map list->string (shorter (string->list value))))
        ((list? value) (shorter value))
        ((vector? value) (map list->vector (shorter (vector->list value))))
        ((and (real? value) (> (abs value) 2)) '(0 1 2))
        (else '())))

;; list (list -> any) -> list
;; Gives simpler operands for which the test still holds.
(define (shrink operands holds?)
  (let next ((operands operands) (at 0))
    (if (= at (length operands))
        operands
        (let try ((others (simpler (list-ref operands at))))
          (let ((changed (and (pair? others) (with-items operands at 1 (list (car others))))))
            (cond ((not changed) (next operands (+ at 1)))
                  ((holds? changed) (next changed at))
                  (else (try (cdr others)))))))))

;; any -> any
;; A call may change its operands.
(define (fresh-copy value)
  (cond ((string? value) (string-copy value))
        ((pair? value) (cons (fresh-copy (car value)) (fresh-copy (cdr value))))
        ((vector? value) (list->vector (fresh-copy (vector->list value))))
        (else value)))

