#lang racket/base
;; What the unmutated run showed of each test file. One worker measures it, and all read it.

(require "setting.rkt" "system.rkt")
(provide (struct-out profile) save-profile! saved-profiles tests-reaching)

(struct profile
  (slices     ; how many of the scheduler's time slices it took
   files      ; the project's files that it depends on, as bytes from the top of the copy
   writes?    ; whether it changed the project's folder, which another test file might notice
   hidden?    ; whether it may have loaded the project in another process or place
   stretches) ; in order: (cons TEST SITES), where TEST is #f for code between tests
  #:prefab)

;; natural any -> path
(define (profile-path number suffix)
  (build-path shared-folder (format "~a.~a" number suffix)))

;; natural profile -> void
(define (save-profile! number profile)
  (define draft (profile-path number (process-id)))
  (call-with-output-file* draft #:exists 'truncate (λ (out) (write profile out)))
  (rename-file-or-directory draft (profile-path number "profile") #t))

(define profiles #f)

;; -> (or/c (listof profile) #f)
;; One for each test file, once they have all passed.
(define (saved-profiles)
  (unless profiles
    (define paths (for/list ([number (in-range (length tests))]) (profile-path number "profile")))
    (when (andmap file-exists? paths)
      (set! profiles (for/list ([path (in-list paths)]) (call-with-input-file* path read)))))
  profiles)

(define indexes (make-hasheq))

;; profile -> (hash natural (listof (cons (or/c string #f) list)))
;; For each site, the stretches that reach it, each with those that follow it; the latest first.
(define (index-of profile)
  (define index (make-hasheqv))
  (let add ([stretches (profile-stretches profile)])
    (unless (null? stretches)
      (for ([site (in-list (cdar stretches))])
        (hash-update! index site (λ (later) (cons stretches later)) '()))
      (add (cdr stretches))))
  index)

;; profile natural -> (or/c (listof string) #f)
;; #f if the file never reaches the site. What runs between tests counts for all that follow.
(define (tests-reaching profile site)
  (define reaching (hash-ref (hash-ref! indexes profile (λ () (index-of profile))) site #f))
  (define seen (make-hash))
  (define names
    (let collect ([reaching (reverse (or reaching '()))])
      (cond [(null? reaching) '()]
            [(caaar reaching) => (λ (name) (cons name (collect (cdr reaching))))]
            [else (filter values (map car (car reaching)))])))
  (and reaching
       (for/list ([name (in-list names)] #:unless (hash-ref seen name #f))
         (hash-set! seen name #t)
         name)))
