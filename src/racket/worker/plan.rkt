#lang racket/base
;; Which tests run for a mutant, and in what order.

(require "profile.rkt" "setting.rkt" "testing.rkt")
(provide (struct-out job) jobs-for jobs-needing jobs-reaching in-order)

;; A test file to run. It has no profile before the unmutated run.
(struct job (file profile unsteady?))

;; (listof test-file) (listof bytes) -> (listof job)
(define (jobs-for files unsteady)
  (for/list ([file (in-list files)]
             [profile (or (saved-profiles (map test-file-number files)) (map (λ (_) #f) files))])
    (job file profile (member (test-file-name file) unsteady))))

;; (record -> any) -> (job -> any)
;; What is not known may be so.
(define ((may wanted?) job)
  (or (not (job-profile job)) (wanted? (profile-record (job-profile job)))))

;; job -> any
;; Whether its record may leave out some of what it uses.
(define (hidden? job) (or (job-unsteady? job) ((may record-hidden?) job)))

(define leaves-changes? (may record-leaves-changes?))

;; (listof job) (listof bytes) -> (listof job)
;; Those that would notice a change to a file with these names.
(define (jobs-needing jobs names)
  (define needs? (may (λ (record) (ormap (λ (name) (member name (record-files record))) names))))
  (filter (λ (job) (or (hidden? job) (needs? job))) jobs))

;; job bytes -> any
;; Whether it may take a file from the disk, where there are no switches to show what it reaches.
(define (bypasses? job name)
  (or (hidden? job) ((may (λ (record) (member name (record-opened record)))) job)))

;; (listof job) natural bytes -> (listof job)
;; Those that may reach a site in a file, the likeliest killer first: the most tests that do, for the
;; least work.
(define (jobs-reaching jobs site name)
  (define (reaching job) (tests-reaching (job-profile job) site))
  (define (promise job)
    (/ (length (or (reaching job) '())) (+ 0.01 (profile-total (job-profile job)))))
  (sort (filter (λ (job) (or (reaching job) (bypasses? job name))) jobs)
        > #:key promise #:cache-keys? #t))

;; (listof job) (listof job) (or/c bytes #f) -> (listof job)
;; Those that may notice a mutant, the file that is named first. Where one test file writes what
;; another might read, all run, and in their own order. What another process writes is not known.
(define (in-order all noticing first)
  (define (first? job) (equal? (test-file-name (job-file job)) first))
  (if (or (ormap leaves-changes? all) (ormap (may record-hidden?) all))
      all
      (append (filter first? noticing) (filter (λ (job) (not (first? job))) noticing))))
