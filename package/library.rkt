#lang racket/base
;; Calls libsxmut; src/engine/answer.c describes the requests. Only bytes pass, and they are
;; copied, so neither collector holds memory of the other.

(require ffi/unsafe ffi/unsafe/atomic racket/runtime-path racket/symbol)
(provide written ask)

(define-runtime-path library-path "../build/libsxmut.so.0")

(define (load-library)
  (get-ffi-obj 'sx_answer (ffi-lib library-path) (_fun _bytes _size _bytes _size -> _pointer)))

;; bytes bytes -> bytes; no break or kill can come between the call and `free`.
(define (call sx-answer words text)
  (call-as-atomic
   (λ ()
     (define block (sx-answer words (bytes-length words) text (bytes-length text)))
     (define reply (make-bytes (ptr-ref block _size)))
     (memcpy reply (ptr-add block 1 _size) (bytes-length reply))
     (free block)
     reply)))

;; Boehm GC knows the thread that loads it until the end of its first call. That must come before
;; the thread can end, as that of a place may.
(define sx-answer
  (call-as-atomic
   (λ ()
     (define loaded (load-library))
     (call loaded #"#f (0 0) (count)" #"")
     loaded)))

;; string -> boolean; such a name needs no quoting, and is no number.
(define (plain-name? name)
  (and (positive? (string-length name))
       (char<=? #\a (string-ref name 0) #\z)
       (for/and ([c (in-string name)]) (or (char<=? #\a c #\z) (memv c '(#\- #\? #\! #\/ #\> #\*))))))

;; any -> bytes, as `write` does by default. That is slow, so lists and plain names go without it.
(define (written datum)
  (define out (open-output-bytes))
  (define (add v pieces)
    (cond [(and (pair? v) (list? v))
           (cons #")" (for/fold ([pieces (add (car v) (cons #"(" pieces))]) ([item (in-list (cdr v))])
                        (add item (cons #" " pieces))))]
          [(and (symbol? v) (plain-name? (symbol->immutable-string v)))
           (cons (string->bytes/latin-1 (symbol->immutable-string v)) pieces)]
          [else (write v out) (cons (get-output-bytes out #t) pieces)]))
  (parameterize ([print-graph #f] [print-vector-length #f] [print-reader-abbreviations #f]
                 [print-box #t] [print-hash-table #t] [print-struct #t] [print-unreadable #t])
    (call-with-default-reading-parameterization (λ () (apply bytes-append (reverse (add datum '())))))))

;; (or/c bytes #f) bytes list bytes -> list; the engine is already written.
(define (ask name engine question text)
  (define reply (call sx-answer (bytes-append (written name) engine (written question)) text))
  (call-with-default-reading-parameterization (λ () (read (open-input-bytes reply)))))
