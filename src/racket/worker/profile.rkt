#lang racket/base
;; What the unmutated run showed of each test file. One worker measures it, and all read it.

(require "setting.rkt" "system.rkt")
(provide (struct-out record) (struct-out segment) save-record! make-profile saved-profiles
         profile-record profile-tests profile-total cost-of cost-before tests-reaching
         first-difference)

(struct record
  (files           ; the project's files that it depends on, as bytes from the root
   opened          ; those that it read as it ran, as when it loads one into another namespace
   sought          ; the paths, but for those of modules, that it looked for, read or changed
   listed          ; the folders whose names it read
   left            ; those at which it left a change
   written         ; all that it changed, if only for a time
   hidden?         ; whether it may have loaded the project in another process or place
   disturbed?      ; whether anything that it uses was changed by any test file, or is a socket
   last-pause      ; the cost up to its first write, or 0 if a file's time could show it a pause
   arrivals        ; (SITE . COST) for the first time that it reached each site or region, in order
   segments)       ; in order
  #:prefab)

;; One run of a test, by its name; or, with #f, what runs between two tests. A cost is in
;; seconds.
(struct segment (test sites cost) #:prefab)

;; A record, ready for questions.
(struct profile
  (record
   tests   ; names, in order
   total   ; cost
   costs   ; name or #f -> cost
   starts  ; site or region -> the cost of all before it is first reached
   index)) ; site -> the segments that reach it, each with those that follow it; the latest first

;; (listof (or/c string #f)) -> (listof string)
(define (distinct-names names)
  (define seen (make-hash))
  (for/list ([name (in-list names)] #:when (and name (not (hash-ref seen name #f))))
    (hash-set! seen name #t)
    name))

;; record -> profile
(define (make-profile record)
  (define segments (record-segments record))
  (define-values (costs index) (values (make-hash) (make-hasheqv)))
  (for/fold ([rest segments]) ([next (in-list segments)])
    (hash-update! costs (segment-test next) (λ (sum) (+ sum (segment-cost next))) 0)
    (for ([site (in-list (segment-sites next))])
      (hash-update! index site (λ (earlier) (cons rest earlier)) '()))
    (cdr rest))
  (profile record (distinct-names (map segment-test segments))
           (apply + (hash-values costs)) costs (make-immutable-hasheqv (record-arrivals record))
           index))

;; profile natural -> cost
;; What runs before the site is reached.
(define (cost-before profile site) (hash-ref (profile-starts profile) site 0))

;; profile (or/c string #f) -> cost
;; A test that only a mutant runs might cost as much as the whole file.
(define (cost-of profile test)
  (hash-ref (profile-costs profile) test (profile-total profile)))

;; profile natural -> (or/c (listof string) #f)
;; #f if the file never reaches the site. What runs between tests counts for all that follow.
(define (tests-reaching profile site)
  (define reaching (hash-ref (profile-index profile) site #f))
  (and reaching
       (distinct-names
        (let collect ([reaching (reverse reaching)])
          (cond [(null? reaching) '()]
                [(segment-test (caar reaching)) => (λ (name) (cons name (collect (cdr reaching))))]
                [else (map segment-test (car reaching))])))))

;; (listof segment) (listof segment) -> (or/c segment #f)
(define (first-difference these those)
  (cond [(or (null? these) (null? those))
         (and (pair? (append these those)) (car (append these those)))]
        [(and (equal? (segment-test (car these)) (segment-test (car those)))
              (equal? (segment-sites (car these)) (segment-sites (car those))))
         (first-difference (cdr these) (cdr those))]
        [else (car these)]))

;; ---- Sharing

;; natural record -> void
;; sxmut writes it to the shared folder, which no trial can change.
(define (save-record! number record)
  (say 'profile number (format "~s" record)))

(define profiles #f)

;; (listof natural) -> (or/c (listof profile) #f)
;; One for each of these test files, once they have all passed.
(define (saved-profiles numbers)
  (unless profiles
    (define paths (for/list ([number (in-list numbers)])
                    (build-path shared-folder (format "~a.profile" number))))
    (when (andmap file-exists? paths)
      (set! profiles
            (for/list ([path (in-list paths)]) (make-profile (call-with-input-file* path read))))))
  profiles)
