#lang racket/base
;; Runs the test files unmutated, and records what each uses, reaches and costs.

(require "accesses.rkt" "clock.rkt" "messages.rkt" "plan.rkt" "profile.rkt" "project.rkt"
         "setting.rkt" "slots.rkt" "system.rkt" "testing.rkt" "trial.rkt")
(provide measure-jobs)

;; -> (values ((or/c string #f) -> void) (-> (listof segment)) (-> (listof pair)) (-> real))
;; Functions to end a segment, and to give those that have ended, the arrivals, and the cost so far.
(define (make-stopwatch)
  (define-values (segments arrivals seen) (values '() '() (make-hasheqv)))
  (define-values (start earlier) (values (now) 0))
  (define (spent) (max 0 (- (now) start)))
  (define (end-segment! test)
    (define cost (spent))
    (set! segments (cons (segment test (take-reached-sites!) cost) segments))
    (set! earlier (+ earlier cost))
    (set! start (now)))
  (set-box! on-reach (λ (site)
                       (unless (hash-ref seen site #f)
                         (hash-set! seen site #t)
                         (set! arrivals (cons (cons site (+ earlier (spent))) arrivals)))))
  (values end-segment! (λ () (reverse segments)) (λ () (reverse arrivals))
          (λ () (+ earlier (spent)))))

;; path -> any
(define (exists? path) (file-or-directory-type path))

;; path -> boolean
(define (device? path) (regexp-match? #rx#"^/dev/(?!shm/)" (path->bytes path)))

;; test-file (or/c profile #f) (record -> any) -> none
;; It gives its record the first time, and later names the tests that differ.
(define (measure-test-file file earlier give)
  (define-values (end-segment! segments arrivals cost-so-far) (make-stopwatch))
  (define first-write +inf.0)
  (define existed (make-hash))
  (define (lasting? path) (and (not (device? path)) (or (hash-ref existed path) (exists? path))))
  (define (data? path) (not (regexp-match? #rx#"[.](rkt|ss)$" (path->bytes path))))
  (define (report)
    (define found
      (record (map project-name (files-used (test-file-path file)))
              (map project-name (map real-path (files-opened)))
              (map project-name (append (filter data? (paths-of 'seeks)) (paths-of 'reads)
                                        (paths-of 'writes)))
              (map project-name (paths-of 'lists))
              (map project-name (filter lasting? (paths-of 'writes)))
              (map project-name (hash-keys existed))
              (hidden?)
              (pair? (paths-of 'connects))
              (if (ormap data? (paths-of 'dates)) 0 first-write)
              (arrivals)
              (segments)))
    (give found)
    (when (pair? (paths-of 'draws))
      (say 'unsteady (test-file-name file) OUTSIDE-TESTS))
    (say-reached file (profile-tests (make-profile found))))
  (define (compare)
    (define segment (first-difference (record-segments (profile-record earlier)) (segments)))
    (when segment
      (say 'unsteady (test-file-name file) (or (segment-test segment) OUTSIDE-TESTS))))
  (current-file-watcher (λ (access path)
                          (when (and (eq? access 'writes) (not (device? path)))
                            (hash-ref! existed path (λ () (exists? path)))
                            (set! first-write (min first-write (cost-so-far))))))
  (run-test-file file (policy (λ (_) +inf.0) 'timeout end-segment!
                              (λ (_) (end-segment! #f) (if earlier (compare) (report)))
                              void)))

;; path real -> boolean
;; Where there is no file, one may have been removed from the folder.
(define (changed-since? path start)
  (define status (with-handlers ([exn:fail:filesystem? (λ (_) #f)]) (file-or-directory-stat path)))
  (if status
      (>= (hash-ref status 'change-time-nanoseconds) (* start 1e9))
      (changed-since? (folder-of path) start)))

;; record real -> record
;; Only the file system can tell what another process has written.
(define (with-changes found start)
  (define paths
    (append (record-files found) (record-sought found) (record-listed found) (record-written found)))
  (if (ormap (λ (name) (changed-since? (project-path name) start)) paths)
      (struct-copy record found [disturbed? #t])
      found))

;; A file's time may lag behind the clock by this much.
(define FILE-CLOCK-SECONDS 0.015)

;; (listof job) -> symbol
;; The first trial that passes saves the records.
(define (measure-jobs jobs)
  (define-values (start records) (values (now) '()))
  (define (measure job)
    (define-values (found code)
      (exchange-with-child (λ (give) (measure-test-file (job-file job) (job-profile job) give))))
    (when found (set! records (cons (cons (job-file job) found) records)))
    (code->status code))
  (unless (andmap job-profile jobs) (sleep FILE-CLOCK-SECONDS))
  (begin0 (run-jobs jobs jobs measure)
          (for ([entry (in-list records)])
            (save-record! (test-file-number (car entry)) (with-changes (cdr entry) start)))))
