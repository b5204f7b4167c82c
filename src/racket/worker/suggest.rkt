#lang racket/base
;; Suggests checks for undetected mutants, one host after another. src/racket/suggest.c has the
;; request and the replies.

(require racket/list "clock.rkt" "host.rkt" "outcome.rkt" "project.rkt" "schemata.rkt" "search.rkt" "setting.rkt"
         "system.rkt" "target.rkt" "testing.rkt" "verify.rkt")
(provide suggest)

;; `seconds` are for all searches together, and `filter` is the kernel's filter for them.
(struct request (seconds passes most-checks filter targets) #:prefab)

;; host -> (listof path)
(define (files-of host) (files-needed-by (list (host-path host))))

;; host (listof target) -> (listof target)
(define (within host targets)
  (define files (files-of host))
  (filter (λ (target) (member (target-file target) files)) targets))

;; (listof host) (listof target) -> real
;; The first host's share of the time. A mutant counts for each host that loads it, in equal parts.
(define (share-of hosts targets)
  (define files (map files-of hosts))
  (define (users target) (count (λ (own) (member (target-file target) own)) files))
  (/ (for/sum ([target (in-list (within (car hosts) targets))]) (/ (users target)))
     (max 1 (count (λ (target) (positive? (users target))) targets))))

;; host (listof target) (listof path) request real -> (listof (list expression outcome (listof target)))
(define (search host targets later request seconds)
  (define (run)
    (say 'testing (process-id))
    (forbid-calls! (request-filter request))
    (discard-output!)
    (keep-declared! (if (program-host? host) (files-of host) (remove (host-path host) (files-of host))))
    (find-witnesses host targets later (request-passes request) (+ (now) seconds)))
  (define (run-or-explain)
    (with-handlers ([exn:fail? (λ (error) (exn-message error))]) (run)))
  (define found (or (call-with-helper (λ () run-or-explain) (λ (ask) (ask))) "it passed a cap"))
  (when (string? found)
    (say 'failed (project-name (host-path host)) (car (regexp-match #rx"^[^\n]*" found))))
  (for/list ([witness (in-list (if (string? found) '() found))])
    (list-update witness 2 (λ (numbers) (filter (λ (target) (memv (target-number target) numbers)) targets)))))

;; host (listof check) -> void
(define (report host file checks)
  (say 'insertion (test-file-name file)
       (format "~s" (list (host-offset host) (insertion-of host checks))))
  (for ([check (in-list checks)])
    (say 'check (test-file-name file)
         (format "~s" (cons (string->bytes/utf-8 (check-text check))
                            (map target-number (check-targets check)))))))

;; (listof host) (listof target) -> (listof (cons host test-file))
;; A module that no host loads gets checks of its own, if the project uses rackunit.
(define (new-hosts hosts targets)
  (define loaded (append-map files-of hosts))
  (for*/list ([name (in-list (remove-duplicates (map target-name (filter target-may-host? targets))))]
              #:when (ormap (λ (host) (memq (host-style host) '(check named))) hosts)
              [path (in-value (project-path name))]
              #:unless (member path loaded)
              [host (in-value (with-handlers ([exn:fail? (λ (_) #f)]) (declare-late! path) (new-host path)))]
              #:when host)
    (cons host (test-file #f name path (vector) 0 (list `(submod ,path test))))))

;; (listof test-file) bytes -> void
;; The hosts that load least come first, as their checks are nearest to the code.
(define (suggest files request-file)
  (define request (call-with-input-file (bytes->path request-file) read))
  (define old
    (for*/list ([file (in-list files)] [host (in-value (read-host (test-file-path file)))] #:when host)
      (cons host file)))
  (define all (append old (new-hosts (map car old) (request-targets request))))
  (let next ([hosts (sort (map car all) < #:key (λ (host) (length (files-of host))) #:cache-keys? #t)]
             [targets (request-targets request)]
             [seconds (request-seconds request)])
    (define own (if (pair? hosts) (within (car hosts) targets) '()))
    (cond [(null? hosts) (void)]
          [(null? own) (next (cdr hosts) targets seconds)]
          [else
           (define-values (host start) (values (car hosts) (now)))
           (define file (cdr (assq host all)))
           (say 'searching (test-file-name file))
           (define witnesses
             (search host own (append-map files-of (cdr hosts)) request
                     (* seconds (share-of hosts targets))))
           (define left (- seconds (- (now) start)))
           (say 'verifying (test-file-name file))
           (define checks (verify host file (make-checks host witnesses (request-most-checks request))))
           (when (pair? checks) (report host file checks))
           (next (cdr hosts) (remq* (append-map check-targets checks) targets) left)])))
