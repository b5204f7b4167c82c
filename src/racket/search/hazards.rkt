#lang racket/base
;; An expression may end the process that runs it: it passes a limit, crashes, or makes a forbidden
;; system call. The search then starts again, and keeps away from expressions like that one.

(require (except-in ffi/unsafe define-c) racket/list "../worker/system.rkt" "expressions.rkt"
         "limits.rkt")
(provide make-guard learn-from-crash!)

(define-c c-map "mmap" (_fun (_pointer = #f) _size _int _int (_int = -1) (_long = 0) -> _pointer))

;; One expression may compute for so long. That leaves room for a garbage collection.
(define MOST-SECONDS 2)

;; An expression is avoided if it mentions all these names, and holds a number at least so large.
(struct hazard (names magnitude) #:prefab)
(define hazards '())

;; All copies of this process share this memory. It holds the hazard that the running expression
;; would be, as text that ends in a zero.
(define NOTE-SIZE 4096)
(define note
  (let ([READ-AND-WRITE 3] [SHARED-AND-ANONYMOUS #x21])
    (c-map NOTE-SIZE READ-AND-WRITE SHARED-AND-ANONYMOUS)))

;; bytes -> void
(define (set-note! text)
  (define size (if (< (bytes-length text) NOTE-SIZE) (bytes-length text) 0))
  (memcpy note text size)
  (ptr-set! note _byte size 0))

;; expression -> natural
(define (magnitude-of e)
  (for/fold ([most 0]) ([atom (in-list (flatten e))] #:when (rational? atom))
    (max most (inexact->exact (floor (abs atom))))))

;; expression -> any
(define (hazardous? e)
  (for/or ([known (in-list hazards)])
    (and (andmap (λ (name) (mentions? e name)) (hazard-names known))
         (>= (magnitude-of e) (hazard-magnitude known)))))

;; (listof symbol) -> (expression (-> any) -> any)
;; Given the project's names, this makes a function that calls the thunk which runs an expression.
;; It gives #f instead for a hazard. A large number is the usual cause of one, so much smaller
;; numbers get another chance.
(define ((make-guard names) e run)
  (and (not (hazardous? e))
       (let ([own (filter (λ (name) (memq name names)) (symbols-in e))])
         (set-note! (string->bytes/utf-8
                     (format "~s" (hazard own (integer-sqrt (magnitude-of e))))))
         (end-after-computing! MOST-SECONDS)
         (begin0 (run) (end-after-computing! 0) (set-note! #"")))))

;; -> (or/c (listof symbol) #f)
;; A copy has died. If an expression was to blame, this gives the project's names in it.
(define (learn-from-crash!)
  (define found (read (open-input-bytes (cast note _pointer _bytes))))
  (set-note! #"")
  (and (hazard? found)
       (begin (set! hazards (cons found hazards))
              (remove-duplicates (hazard-names found)))))
