;; Waits for requests, and does in a fork what each asks. src/scheme/server.h lists them.

(define request-file #f)
(define stops-at-failure? #f)
(define failed? #f)

;; A test is a segment, and so is what runs between two tests.
(define at-segment-start (lambda () #f))

;; string string -> any
;; A framework has shown its failure by the time that the next test starts.
(define (on-event event text)
  (if (and failed? stops-at-failure? (string=? event "start")) (end-process 1))
  (say event text)
  (cond ((string=? event "fail") (set! failed? #t))
        ((member event '("start" "end"))
         (set! findings '())
         (set! repeated (and repeated '()))
         (at-segment-start))))

;; Each entry is (SITE SAMPLES), with a bound on its unmutated samples. Other sites have at most one.
(define bounds '())

;; string -> any
(define (load-sites! path)
  (let ((all (read-file path)))
    (set! marks (make-vector (car all) #f))
    (set! alternatives (make-vector (car all) '()))
    (set! bounds (cadr all))
    (for-each (lambda (entry) (vector-set! alternatives (car entry) (cdr entry))) (cddr all))))

;; (natural natural -> any) -> any
;; Counting every step by its site would be slow, so only samples are. The procedure gets a site whose
;; count has come to a power of two.
(define (start-sampling on-count)
  (define interval 61)
  (define counts (make-vector (vector-length marks) 0))
  (set! step-limit (+ steps interval))
  (set! at-step-limit
        (lambda (site)
          (let ((count (+ (vector-ref counts site) 1)))
            (set! step-limit (+ steps interval))
            (vector-set! counts site count)
            (if (zero? (logand count (- count 1))) (on-count site count))))))

;; -> any
(define (start-recording)
  (define start (microseconds))
  (define (record site)
    (vector-set! marks site #f)
    (say "reach" site (- (microseconds) start))
    #f)
  (set! on-macro-use (lambda (site) (say "uses" site)))
  (set! at-segment-start (lambda () (vector-fill! marks record)))
  (start-sampling (lambda (site count) (say "samples" site (* 2 count))))
  (at-segment-start))

;; The sites that were reached before the pause.
(define passed-sites '())

;; natural -> any
(define (pause-at goal)
  (define (watch site)
    (vector-set! marks site #f)
    (cond ((= site goal)
           (vector-fill! marks (lambda (site) (error #f "reached ahead of its time" site)))
           (expand-ahead)
           (await-fork)
           (follow-request)
           (reach site))
          (else (set! passed-sites (cons site passed-sites)) #f)))
  (vector-fill! marks watch)
  (for-each (lambda (site) (vector-set! marks site #f)) passed-sites))

;; -> any
;; This factor is in docs/running.md.
(define (watch-for-loops)
  (define factor 100)
  (start-sampling (lambda (site count)
                    (when (> count (* factor (cadr (or (assv site bounds) '(#f 1)))))
                      (set! comparisons-left 0)
                      (say "looping")))))

;; (or natural #f) (or natural #f) (or natural #f) -> any
(define (switch-on site mutant region)
  (when (or (memv site passed-sites) (memv region passed-sites))
    (say "too-late" "")
    (end-process 0))
  (vector-fill! marks #f)
  (set! active-mutant (or mutant -1))
  (set! compared-site site)
  (if site (vector-set! marks site #t))
  (if region (vector-set! marks region #t)))

;; -> any
(define (follow-request)
  (for-each (lambda (step)
              (apply (case (car step)
                       ((stop-at-failure) (lambda () (set! stops-at-failure? #t)))
                       ((sites) load-sites!)
                       ((record) start-recording)
                       ((pause) pause-at)
                       ((switch) switch-on)
                       ((repeat-regions) (lambda () (set! repeated '())))
                       ((watch-for-loops) watch-for-loops)
                       ((search) prepare-search)
                       ((run) (lambda (folder option file . preloads)
                                (change-folder! folder)
                                (run-test-file option file preloads))))
                     (cdr step)))
            (read-file request-file)))

;; string -> none
(define (serve-trials path)
  (set! request-file path)
  (take-over-events! on-event on-expansion-failure)
  (await-fork)
  (follow-request))

