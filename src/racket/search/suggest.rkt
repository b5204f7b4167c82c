#lang racket/base
;; Suggests checks for undetected mutants, one host after another. src/racket/suggest.c has the
;; request and the replies.

(require racket/list "../worker/clock.rkt" "../worker/project.rkt" "../worker/schemata.rkt"
         "../worker/setting.rkt" "../worker/system.rkt" "../worker/testing.rkt" "helper.rkt"
         "host.rkt" "outcome.rkt" "search.rkt" "target.rkt" "verify.rkt")
(provide suggest)

;; `seconds` are for all searches together, and `filter` is the kernel's filter for them.
(struct request (seconds passes most-checks filter targets) #:prefab)

(define files-by-host (make-hasheq))

;; host -> (listof path)
(define (files-of host) (hash-ref! files-by-host host (λ () (files-needed-by (list (host-path host))))))

;; (listof host) target -> (listof host)
;; Gives the hosts in which to seek its witness. Compiling is slow, so a mutant without a switch gets
;; only the host that has most to do with it.
(define (hosts-for hosts target)
  (define loading (filter (λ (host) (member (target-file target) (files-of host))) hosts))
  (define (closeness host)
    (+ (if (equal? (host-path host) (target-file target)) 1e9 0)
       (* 1e6 (min 9 (length (regexp-match* (regexp-quote (bytes-append #"(" (target-form target) #" "))
                                            (host-text host)))))
       (bytes-length (host-text host))))
  (if (or (switched? target) (null? loading)) loading (list (argmax closeness loading))))

;; (listof host) (listof target) (target -> (listof host)) -> real
;; The first host's share of the time. Half of a mutant's time is for its last host, and all share the rest.
(define (share-of hosts targets hosts-of)
  (define (weight-for host)
    (for*/sum ([target (in-list targets)]
               [own (in-value (filter (λ (other) (memq other hosts)) (hosts-of target)))]
               #:when (memq host own))
      (* (if (switched? target) 1.0 2.0) (+ (/ (length own)) (if (eq? host (last own)) 1 0)))))
  (/ (weight-for (car hosts)) (apply + (map weight-for hosts))))

;; host (listof target) (listof target) request real -> (listof (list expression outcome (listof target)))
(define (search host targets patient request seconds)
  (define (run)
    (say 'testing (process-id))
    (forbid-calls! (request-filter request))
    (discard-output!)
    (keep-declared! (if (program-host? host) (files-of host) (remove (host-path host) (files-of host))))
    (find-witnesses host targets patient (request-passes request) (+ (now) seconds)))
  (define (run-or-explain)
    (with-handlers ([exn:fail? (λ (error) (exn-message error))]) (run)))
  (define found (or (call-apart run-or-explain) "it passed a cap"))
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
  (define in-order (sort (map car all) < #:key (λ (host) (length (files-of host)))))
  (define hosts-by-target
    (for/hasheq ([target (in-list (request-targets request))]) (values target (hosts-for in-order target))))
  (define (hosts-of target) (hash-ref hosts-by-target target))
  (let next ([hosts in-order]
             [targets (request-targets request)]
             [seconds (request-seconds request)])
    (define own (filter (λ (target) (and (pair? hosts) (memq (car hosts) (hosts-of target)))) targets))
    (cond [(null? hosts) (void)]
          [(null? own) (next (cdr hosts) targets seconds)]
          [else
           (define-values (host start) (values (car hosts) (now)))
           (define file (cdr (assq host all)))
           (say 'searching (test-file-name file))
           (define witnesses
             (search host own (filter (λ (target) (eq? (last (hosts-of target)) host)) own) request
                     (* seconds (share-of hosts targets hosts-of))))
           (define left (- seconds (- (now) start)))
           (say 'verifying (test-file-name file))
           (define checks (verify host file (make-checks host witnesses (request-most-checks request))))
           (when (pair? checks) (report host file checks))
           (next (cdr hosts) (remq* (append-map check-targets checks) targets) left)])))
