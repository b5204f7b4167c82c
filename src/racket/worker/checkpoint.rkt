#lang racket/base
;; A checkpoint is a process that has run a test file unmutated, and waits where that first reaches
;; a site. It forks there for each trial, so what comes before is paid once. The fork goes on with the
;; same state, the same places in its open files, and the same time on its clocks.

(require (except-in ffi/unsafe define-c) (only-in '#%unsafe unsafe-start-atomic unsafe-end-atomic)
         "slots.rkt" "system.rkt")
(provide can-pause? start-checkpoint resume-checkpoint)

;; These are in src/process/preload/clocks.c.
(define pause-clocks (get-ffi-obj "sxmut_pause_clocks" #f (_fun -> _void) (λ () #f)))
(define resume-clocks (get-ffi-obj "sxmut_resume_clocks" #f (_fun -> _void) (λ () #f)))
(define can-pause? (and pause-clocks #t))

(define-c c-seek "lseek" (_fun _int _int64 _int -> _int64))
(define-values (FROM-START FROM-HERE) (values 0 1))

(struct checkpoint (process requests replies))

;; A reply is an exit code or one of these.
(define-values (READY STOPPED TOO-LATE) (values 256 257 258))

;; integer (listof integer) -> void
(define (tell descriptor numbers)
  (define text (apply bytes-append (map (λ (n) (integer->integer-bytes n 4 #t)) numbers)))
  (void (c-write descriptor text (bytes-length text))))

;; integer -> (or/c (listof integer) #f)
;; Gives #f once the other process has ended.
(define (listen descriptor)
  (define text (make-bytes 64))
  (define size (c-read descriptor text (bytes-length text)))
  (cond [(negative? size) (listen descriptor)]
        [else (and (positive? size) (build-list (quotient size 4) (λ (i) (int-at text i))))]))

;; -> (listof integer)
(define (descriptors)
  (define-values (MOST GET-FLAGS) (values 1024 1))
  (for/list ([descriptor (in-range MOST)] #:unless (negative? (c-fcntl descriptor GET-FLAGS 0)))
    descriptor))

;; integer integer (listof integer) -> (listof integer)
;; Returns only in a fork, with the rest of its request. Forks cannot share a pipe or a socket.
(define (serve-forks requests replies opened)
  (define places (map (λ (descriptor) (c-seek descriptor 0 FROM-HERE)) opened))
  (when (or (ormap negative? places) (not (alone?)))
    (end-process 0))
  (pause-clocks)
  (collect-garbage 'minor) ; Otherwise each fork would copy the same young objects.
  (tell replies (list READY))
  (let serve ()
    (define request (or (listen requests) (end-process 0)))
    (define child (and (not (reached? (car request))) (fork-process)))
    (cond [(eqv? child 0)
           (for-each c-close (list requests replies))
           (resume-clocks)
           (cdr request)]
          [else (define code (if child (or (exit-code-of child) STOPPED) TOO-LATE))
                (for ([descriptor (in-list opened)] [place (in-list places)])
                  (c-seek descriptor place FROM-START))
                (tell replies (list code))
                (serve)])))

;; natural (-> none) (integer ... -> any) -> (or/c checkpoint #f)
;; `run` runs the tests, and `on-resume` is called in each fork. Gives #f unless they reach the site.
(define (start-checkpoint site run on-resume)
  (define-values (requests to-checkpoint) (open-pipe))
  (define-values (from-checkpoint replies) (open-pipe))
  (define parameters (current-parameterization))
  (define process
    (start-child
     (λ ()
       (for-each c-close (list to-checkpoint from-checkpoint))
       (define before (descriptors))
       (define (pause)
         (set-box! on-reach void)
         (flush-log)
         (unsafe-start-atomic) ; No other thread may go on meanwhile.
         (apply on-resume (serve-forks requests replies (remv* before (descriptors))))
         (unsafe-end-atomic))
       (set-box! on-reach
                 (λ (next) (when (eqv? next site) (call-with-parameterization parameters pause))))
       (run))))
  (for-each c-close (list requests replies))
  (define made (checkpoint process to-checkpoint from-checkpoint))
  (cond [(listen from-checkpoint) (say 'paused process) made]
        [else (close-checkpoint made) #f]))

;; checkpoint -> void
(define (close-checkpoint checkpoint)
  (c-close (checkpoint-requests checkpoint))
  (c-close (checkpoint-replies checkpoint))
  (void (exit-code-of (checkpoint-process checkpoint))))

;; checkpoint natural (listof integer) -> (or/c byte #f 'unfit)
;; Runs the rest of the tests in a fork, unless the site is reached already. Gives the exit code, or
;; #f if the fork was stopped from outside.
(define (resume-checkpoint checkpoint site arguments)
  (tell (checkpoint-requests checkpoint) (cons site arguments))
  (define code (car (or (listen (checkpoint-replies checkpoint)) (list TOO-LATE))))
  (cond [(= code TOO-LATE) 'unfit] [(= code STOPPED) #f] [else code]))
