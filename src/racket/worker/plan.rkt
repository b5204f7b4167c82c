#lang racket/base
;; Which tests run for a mutant, and in what order.

(require "profile.rkt" "setting.rkt" "testing.rkt")
(provide (struct-out job) jobs-for jobs-needing jobs-reaching in-order with-shortcuts)

;; A test file to run, less the tests that are skipped. It has no profile before the unmutated run.
(struct job (file profile skipped))

;; (listof test-file) -> (listof job)
(define (jobs-for files)
  (for/list ([file (in-list files)] [profile (or (saved-profiles) (map (λ (_) #f) files))])
    (job file profile '())))

;; (record -> any) -> (job -> any)
;; What is not known may be so.
(define ((may wanted?) job)
  (or (not (job-profile job)) (wanted? (profile-record (job-profile job)))))

(define hidden? (may record-hidden?))
(define writes? (may record-writes))
(define leaves-changes? (may (λ (record) (eq? (record-writes record) 'lasting))))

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
    (/ (length (or (reaching job) '())) (+ 20 (cost-slices (profile-total (job-profile job))))))
  (sort (filter (λ (job) (or (reaching job) (bypasses? job name))) jobs)
        > #:key promise #:cache-keys? #t))

;; (listof job) (listof job) (or/c bytes #f) -> (listof job)
;; Those that may notice a mutant, the file that is named first. Where one test file writes what
;; another might read, all run, and in their own order. What another process writes is not known.
(define (in-order all noticing first)
  (define (first? job) (equal? (test-file-name (job-file job)) first))
  (if (or (ormap leaves-changes? all) (ormap hidden? all))
      all
      (append (filter first? noticing) (filter (λ (job) (not (first? job))) noticing))))

(define LEAST-SAVING-MILLISECONDS 30)

;; job natural -> (or/c job #f)
;; The job less its tests that do not reach a site, if they take most of its time.
(define (shortcut whole site)
  (define profile (job-profile whole))
  (define reaching (for/hash ([name (or (tests-reaching profile site) '())]) (values name #t)))
  (define others (filter (λ (name) (not (hash-ref reaching name #f))) (profile-tests profile)))
  (define saving (for/sum ([name (in-list others)]) (cost-milliseconds (cost-of profile name))))
  (and (not (hash-empty? reaching))
       (> saving (+ LEAST-SAVING-MILLISECONDS (/ (cost-milliseconds (profile-total profile)) 2)))
       (struct-copy job whole [skipped others])))

;; (listof job) natural (job -> any) -> (listof job)
;; Tries the tests that reach a site on their own first, where they pass so unmutated. A mutant that
;; survives them meets the whole file: it may have spoilt some state that another test looks at.
;; A file that writes is not tried twice in a trial, as it would find what it left the first time.
(define (with-shortcuts jobs site passes?)
  (define shortcuts
    (for/list ([whole (in-list jobs)])
      (define short (and (not matrix?) (not (ormap leaves-changes? jobs)) (not (writes? whole))
                         (not (hidden? whole)) (shortcut whole site)))
      (and short (passes? short) short)))
  (append (map (λ (short whole) (or short whole)) shortcuts jobs)
          (for/list ([short (in-list shortcuts)] [whole (in-list jobs)] #:when short) whole)))
