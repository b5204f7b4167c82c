#lang racket/base
;; Runs a test file unmutated, and records what it uses, reaches and costs.

(require "accesses.rkt" "clock.rkt" "profile.rkt" "project.rkt" "setting.rkt" "slots.rkt"
         "system.rkt" "testing.rkt")
(provide measure-test-file)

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

;; test-file (or/c profile #f) -> none
;; It saves its record the first time, and later names the tests that differ.
(define (measure-test-file file earlier)
  (define-values (end-segment! segments arrivals cost-so-far) (make-stopwatch))
  (define first-write +inf.0)
  (define existed (make-hash))
  (define (lasting? path) (and (not (device? path)) (or (hash-ref existed path) (exists? path))))
  (define (data? path) (not (regexp-match? #rx#"[.](rkt|ss)$" (path->bytes path))))
  (define (save!)
    (define found
      (record (map project-name (files-used (test-file-path file)))
              (map project-name (map real-path (files-opened)))
              (map project-name (append (filter data? (paths-of 'seeks)) (paths-of 'reads)
                                        (paths-of 'writes)))
              (map project-name (paths-of 'lists))
              (map project-name (filter lasting? (paths-of 'writes)))
              (map project-name (hash-keys existed))
              (hidden?)
              (if (ormap data? (paths-of 'dates)) 0 first-write)
              (arrivals)
              (segments)))
    (save-record! (test-file-number file) found)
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
                              (λ (_) (end-segment! #f) (if earlier (compare) (save!)))
                              void)))
