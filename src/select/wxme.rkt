#lang racket/base
;; Writes a WXME file as text, on descriptor 3. A comment box becomes a space, and a fraction its
;; number. Any other object becomes a name, as «image-1». A last line then holds the whole file,
;; from which src/racket/worker/images.rkt defines those names.

(require ffi/unsafe/port file/sha1 wxme)

;; bytes -> void
(define (decode name)
  (define file (bytes->path name))
  (define saved (call-with-input-file* file (λ (in) (read-bytes (file-size file) in))))
  (define in (wxme-port->port (open-input-bytes saved)))
  (define out (unsafe-file-descriptor->port 3 'text '(write)))
  (define images
    (for/fold ([images 0]) ([item (in-port read-char-or-special in)])
      (cond [(char? item) (write-char item out) images]
            [(special-comment? item) (write-char #\space out) images]
            [(number? item) (fprintf out " ~a " item) images]
            [else (fprintf out " «image-~a» " (add1 images)) (add1 images)])))
  (when (positive? images)
    (fprintf out "\n(require sxmut/images) (define-images x~a)" (bytes->hex-string saved)))
  (newline out)
  (close-output-port out))
