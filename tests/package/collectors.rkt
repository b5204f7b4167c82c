#lang racket/base
;; Racket's collector and the library's, under threads, places and futures.

(module work racket/base
  (require racket/place sxmut)
  (provide digest start-place)

  (define (digest)
    (define program (read-program (collection-file-path "string.rkt" "racket")))
    (define deep (datum->syntax #f (list (for/fold ([e 1]) ([_ 1900]) (list e)))))
    (cons (mutant-id (mutant-ref deep '(0) (make-engine "integer-decrement")))
          (for/list ([m (in-mutants program)] [n 15])
            (collect-garbage 'minor)
            (format "~s" (list (mutant-id m) (mutant-text m) (syntax->datum (mutant-syntax m)))))))

  (define (start-place channel) (place-channel-put channel (digest))))

(module+ main
  (require ffi/unsafe racket/future racket/place racket/system rackunit syntax/location)

  (define work (quote-module-path ".." work))
  (define (in-place) (dynamic-place work 'start-place))

  ;; The place that loads the library has ended before any other thread uses it.
  (define first-place (in-place))
  (check-equal? (place-wait first-place) 0)
  (define wanted (sync/timeout 0 first-place))

  (define digest (dynamic-require work 'digest))
  (define collections (get-ffi-obj 'GC_get_gc_no (ffi-lib "libgc" "1") (_fun -> _ulong)))
  (define before (collections))

  (define places (list (in-place) (in-place)))
  (define in-future (future digest))
  (define results (make-channel))
  (for ([_ 2]) (thread (λ () (channel-put results (digest)))))
  (for ([_ 2])
    (define victim (thread digest))
    (sleep 0.02)
    (kill-thread victim)
    (collect-garbage)
    (check-true (system "true")))
  (for ([source (list* results results places)]) (check-equal? (sync/timeout 200 source) wanted))
  (check-equal? (touch in-future) wanted)
  (check > (collections) (+ before 10)))
