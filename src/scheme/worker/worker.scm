;; Waits for requests, and does in a fork what each asks. src/scheme/server.h lists them.

(define request-file #f)
(define stops-at-failure? #f)
(define failed? #f)

;; A test is a segment, and so is what runs between two tests, which is named "".
(define segment "")
(define at-segment-start (lambda () #f))

;; string string -> any
;; A framework has shown its failure by the time that the next test starts.
(define (on-event event text)
  (if (and failed? stops-at-failure? (string=? event "start")) (end-process 1))
  (say event text)
  (cond ((string=? event "fail") (set! failed? #t))
        ((member event '("start" "end"))
         (set! segment text)
         (set! steps 0)
         (set! findings '())
         (set! repeated (and repeated '()))
         (at-segment-start))))

;; Each entry is (SEGMENT STEPS), with a bound on the steps that it takes unmutated.
(define bounds '())

;; string -> any
(define (load-sites! path)
  (let ((all (read-file path)))
    (set! marks (make-vector (car all) #f))
    (set! alternatives (make-vector (car all) '()))
    (set! bounds (cadr all))
    (for-each (lambda (entry) (vector-set! alternatives (car entry) (cdr entry))) (cddr all))))

;; -> any
;; Tells each site that a segment reaches, and each power of two that its steps pass.
(define (start-recording)
  (define start (microseconds))
  (define (record site)
    (vector-set! marks site #f)
    (say "reach" site (- (microseconds) start))
    #f)
  (set! on-macro-use (lambda (site) (say "uses" site)))
  (set! at-segment-start (lambda () (set! step-limit 64) (vector-fill! marks record)))
  (set! at-step-limit (lambda ()
                        (set! step-limit (* 2 step-limit))
                        (say "steps" step-limit)))
  (at-segment-start))

;; The sites that were reached before the pause.
(define passed-sites '())

;; natural -> any
(define (pause-at goal)
  (define (watch site)
    (vector-set! marks site #f)
    (cond ((= site goal)
           (let ((steps-so-far steps))
             (vector-fill! marks (lambda (site) (error "reached ahead of its time" site)))
             (expand-ahead)
             (set! steps steps-so-far))
           (await-fork)
           (follow-request)
           (reach site))
          (else (set! passed-sites (cons site passed-sites)) #f)))
  (vector-fill! marks watch)
  (for-each (lambda (site) (vector-set! marks site #f)) passed-sites))

;; -> any
;; These numbers are in docs/running.md.
(define (limit-steps)
  (define factor 100)
  (define least-microseconds 200000)
  (define start 0)
  (set! at-segment-start
        (lambda ()
          (set! start (microseconds))
          (set! step-limit (* factor (cadr (or (assoc segment bounds) '(#f 0)))))))
  (set! at-step-limit (lambda ()
                        (when (> (- (microseconds) start) least-microseconds)
                          (say "endless")
                          (end-process 1))
                        (set! step-limit (+ steps 2000))))
  (at-segment-start))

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
                       ((limit-steps) limit-steps)
                       ((search) prepare-search)
                       ((run) (lambda (folder file . preloads)
                                (change-folder! folder)
                                (run-test-file file preloads))))
                     (cdr step)))
            (read-file request-file)))

;; string -> none
(define (serve-trials path)
  (set! request-file path)
  (take-over-events! on-event on-expansion-failure)
  (await-fork)
  (follow-request))

