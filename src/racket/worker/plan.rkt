#lang racket/base
;; Which tests run for a mutant, and in what order.

(require "profile.rkt" "setting.rkt" (only-in "testing.rkt" test-file-name test-file-number))
(provide (struct-out job) jobs-for jobs-needing jobs-using-macro jobs-reaching share-files?
         in-order files-for sees-only-switches? pause-sites)

;; A test file to run. It has no profile before the unmutated run.
(struct job (file profile unsteady? passed?))

;; (listof test-file) (listof bytes) (listof bytes) -> (listof job)
(define (jobs-for files unsteady passed)
  (for/list ([file (in-list files)]
             [profile (or (saved-profiles (map test-file-number files)) (map (λ (_) #f) files))])
    (job file profile (member (test-file-name file) unsteady) (member (test-file-name file) passed))))

;; (record -> any) -> (job -> any)
;; What is not known may be so.
(define ((may wanted?) job)
  (or (not (job-profile job)) (wanted? (profile-record (job-profile job)))))

;; job -> any
;; Whether its record may leave out some of what it uses.
(define (hidden? job) (or (job-unsteady? job) ((may record-hidden?) job)))

;; (listof job) (listof bytes) -> (listof job)
;; Those that would notice a change to a file with these names.
(define (jobs-needing jobs names)
  (define needs? (may (λ (record) (ormap (λ (name) (member name (record-files record))) names))))
  (filter (λ (job) (or (hidden? job) (needs? job))) jobs))

;; job (listof path) -> (listof path)
;; Gives the files that it uses, of all these.
(define (files-for job all)
  (if (hidden? job) all (map project-path (record-files (profile-record (job-profile job))))))

;; job bytes -> any
;; Whether it may take a file from the disk, where there are no switches to show what it reaches.
(define (bypasses? job name)
  (or (hidden? job) ((may (λ (record) (member name (record-opened record)))) job)))

;; (listof job) natural bytes (listof bytes) -> (listof job)
;; Those that use a macro of the named file as they run, or need one of the files that use it.
(define (jobs-using-macro jobs macro name users)
  (define needing (jobs-needing jobs users))
  (filter (λ (job) (or (memq job needing) (bypasses? job name)
                       (assv macro (record-arrivals (profile-record (job-profile job))))))
          jobs))

;; (listof job) natural bytes -> (listof job)
;; Those that may reach a site in a file, the likeliest killer first: the most tests that do, for the
;; least work.
(define (jobs-reaching jobs site name)
  (define (reaching job) (tests-reaching (job-profile job) site))
  (define (promise job)
    (define profile (job-profile job))
    (/ (sqrt (length (or (reaching job) '())))
       (+ 0.01 (- (profile-total profile) (cost-before profile site)))))
  (sort (filter (λ (job) (or (reaching job) (bypasses? job name))) jobs)
        > #:key promise #:cache-keys? #t))

;; record record -> any
;; Whether one may notice what the other leaves, as a file or in a folder's listing.
(define (notices? reader writer)
  (define (trimmed path) (regexp-replace #rx#"/[.]?$" path #""))
  (define (meet? these those)
    (define table (for/hash ([path (in-list those)]) (values (trimmed path) #t)))
    (ormap (λ (path) (hash-ref table (trimmed path) #f)) these))
  (or (meet? (record-written writer) (append (record-files reader) (record-sought reader)))
      (meet? (map (λ (path) (regexp-replace #rx#"/?[^/]*$" (trimmed path) #"")) (record-left writer))
             (record-listed reader))))

(define sharing 'unknown)

;; (listof job) -> any
;; Whether one test file writes what another uses. What a hidden one uses is not known.
(define (share-files? all)
  (define (find records)
    (define hidden (filter record-hidden? records))
    (or (> (length hidden) 1)
        (and (pair? hidden) (ormap record-disturbed? (remq* hidden records)))
        (for*/or ([writer (in-list records)] #:when (pair? (record-written writer))
                  [reader (in-list (remq writer records))])
          (and (notices? reader writer) #t))))
  (cond [(not (andmap job-profile all)) #t]
        [else (when (eq? sharing 'unknown)
                (set! sharing (find (map (λ (job) (profile-record (job-profile job))) all))))
              sharing]))

;; (listof job) (listof job) (or/c bytes #f) -> (listof job)
;; Those that may notice a mutant and are not known to pass, the file that is named first. Where they
;; share files, all run, and in their own order.
(define (in-order all noticing first)
  (define (first? job) (equal? (test-file-name (job-file job)) first))
  (define open (filter (λ (job) (not (job-passed? job))) noticing))
  (if (share-files? all) all (append (filter first? open) (remq* (filter first? open) open))))

;; ---- Checkpoints

;; job (or/c bytes #f) -> boolean
;; Whether it runs as it does unmutated up to any switch, with a mutant of this file on the disk.
(define (sees-only-switches? job name) (not (bypasses? job name)))

;; Each checkpoint keeps the memory that its tests have touched, and must save this much for a trial.
(define-values (MOST-CHECKPOINTS LEAST-SAVING) (values 12 0.015))

;; job (listof natural) (natural -> natural) -> (cons real natural)
;; Gives the site at which one more checkpoint saves most, after what it saves. Up to its first write,
;; all that a test file has done is in its own memory.
(define (best-pause job chosen mutants-at)
  (define profile (job-profile job))
  (define record (profile-record profile))
  (define starts (sort (cons 0 (map (λ (site) (cost-before profile site)) chosen)) >))
  (for/fold ([best '(0 . #f)] [served 0] #:result best)
            ([arrival (in-list (reverse (record-arrivals record)))])
    (define-values (site cost) (values (car arrival) (cdr arrival)))
    (define saving (- cost (findf (λ (start) (<= start cost)) starts)))
    (define mutants (if (memv site chosen) 0 (+ served (mutants-at site))))
    (values (if (and (>= saving LEAST-SAVING) (< cost (record-last-pause record))
                     (>= (* saving mutants) (car best)) (> mutants 1))
                (cons (* saving mutants) site)
                best)
            mutants)))

;; (listof job) (natural -> natural) -> (hash test-file (listof natural))
;; Chooses the sites at which test files pause, one at a time, by the time that each saves.
(define (pause-sites jobs mutants-at)
  (for/fold ([chosen (hasheq)]) ([_ (in-range MOST-CHECKPOINTS)])
    (define offers
      (for*/list ([job (in-list jobs)]
                  #:when (sees-only-switches? job #f)
                  [best (in-value (best-pause job (hash-ref chosen (job-file job) '()) mutants-at))]
                  #:when (cdr best))
        (cons (job-file job) best)))
    (define offer (and (pair? offers) (car (sort offers > #:key cadr))))
    (if offer (hash-update chosen (car offer) (λ (sites) (cons (cddr offer) sites)) '()) chosen)))
