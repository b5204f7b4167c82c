#lang racket/base
;; Suggests checks for undetected mutants, one host after another. src/racket/suggest.c has the
;; request and the replies.

(require racket/list "../worker/clock.rkt" "../worker/project.rkt" "../worker/build.rkt"
         "../worker/setting.rkt" "../worker/system.rkt" "../worker/testing.rkt" "checks.rkt"
         "host.rkt" "supervise.rkt" "target.rkt" "verify.rkt")
(provide suggest)

;; `seconds` are for all searches together, and `most-checks` is for each host.
(struct request (seconds most-checks rules targets) #:prefab)

;; ---- Finding hosts

(define files-by-host (make-hasheq))

;; host -> (listof path)
(define (files-of host)
  (hash-ref! files-by-host host (λ () (files-needed-by (list (host-path host))))))

;; path string -> void
(define (complain file message)
  (say 'problem (project-name file) (car (regexp-match #rx"^[^\n]*" message))))

;; (path -> (or/c host #f)) path -> (or/c host #f)
(define (host-or-complaint make-host path)
  (with-handlers ([exn:fail? (λ (error) (complain path (exn-message error)) #f)])
    (make-host path)))

;; (listof host) (listof target) -> (listof host)
;; A module that no host loads gets checks of its own, if the project uses rackunit.
(define (new-hosts hosts targets)
  (define files (remove-duplicates (map target-file (filter target-may-host? targets))))
  (define (declare-host path) (declare-late! path) (new-host path))
  (if (ormap (λ (host) (memq (host-style host) '(check named))) hosts)
      (filter-map (λ (path) (host-or-complaint declare-host path))
                  (remove* (append-map files-of hosts) files))
      '()))

;; (listof test-file) (listof target) -> (listof host)
;; Those that load least come first, as their checks are nearest to the code.
(define (all-hosts files targets)
  (define old (filter-map (λ (file) (host-or-complaint read-host (test-file-path file))) files))
  (sort (append old (new-hosts old targets)) < #:key (λ (host) (length (files-of host)))))

;; host (listof test-file) -> test-file
(define (test-file-of host files)
  (define path (host-path host))
  (if (host-new? host)
      (test-file #f (project-name path) path (vector) 0 (list `(submod ,path test)))
      (findf (λ (file) (equal? (test-file-path file) path)) files)))

;; ---- Sharing out the work

;; host target -> real
;; The target's own file is closest. Then the calls of its function count, and then the host's size.
(define (closeness host target)
  (define-values (OWN-FILE EACH-CALL MOST-CALLS) (values 1e9 1e6 9))
  (define call (regexp-quote (bytes-append #"(" (target-form target) #" ")))
  (+ (if (equal? (host-path host) (target-file target)) OWN-FILE 0)
     (* EACH-CALL (min MOST-CALLS (length (regexp-match* call (host-text host)))))
     (bytes-length (host-text host))))

;; (listof host) target -> (listof host)
;; Gives the hosts in which to seek its witness. Compiling is slow, so a mutant without a switch
;; gets only the closest.
(define (hosts-for hosts target)
  (define loading (filter (λ (host) (member (target-file target) (files-of host))) hosts))
  (if (or (target-site target) (null? loading))
      loading
      (list (argmax (λ (host) (closeness host target)) loading))))

;; (listof host) (listof target) (target -> (listof host)) -> real
;; Gives the first host's share of the time. Half of a mutant's time is for its last host, and all
;; share the rest. One that must be compiled counts twice.
(define (share-of hosts targets hosts-of)
  (define (weight-for host)
    (for*/sum ([target (in-list targets)]
               [own (in-value (filter (λ (other) (memq other hosts)) (hosts-of target)))]
               #:when (memq host own))
      (* (if (target-site target) 1.0 2.0) (+ (/ (length own)) (if (eq? host (last own)) 1 0)))))
  (/ (weight-for (car hosts)) (apply + (map weight-for hosts))))

;; ---- Searching

;; host (listof check) -> void
(define (report host checks)
  (define name (project-name (host-path host)))
  (define-values (text _) (insertion-for host (map check-text checks)))
  (say 'insertion name (format "~s" (list (host-offset host) text)))
  (for ([check (in-list checks)])
    (say 'check name (format "~s" (cons (string->bytes/utf-8 (check-text check))
                                        (map target-number (check-targets check)))))))

;; host test-file (listof target) (listof target) request real -> (values (listof target) real)
;; Reports the host's checks. Gives the targets that they kill, and the seconds of the search.
(define (serve-host host file targets patient request seconds)
  (define start (now))
  (define (tell message) (complain (host-path host) message))
  (say 'searching (test-file-name file))
  (define found (search-apart host targets patient (request-rules request) (+ start seconds) tell))
  (define spent (- (now) start))
  (say 'verifying (test-file-name file))
  (define most (min MOST-CHECKS (request-most-checks request)))
  (define checks (verify host file (make-checks host found most) tell))
  (when (pair? checks) (report host checks))
  (values (append-map check-targets checks) spent))

;; (listof host) (listof test-file) (target -> (listof host)) request -> void
(define (serve-hosts hosts files hosts-of request)
  (for/fold ([targets (request-targets request)] [seconds (request-seconds request)]
             #:result (void))
            ([host (in-list hosts)])
    (define own (filter (λ (target) (memq host (hosts-of target))) targets))
    (define patient (filter (λ (target) (eq? host (last (hosts-of target)))) own))
    (define-values (killed spent)
      (if (null? own)
          (values '() 0)
          (serve-host host (test-file-of host files) own patient request
                      (* seconds (share-of (memq host hosts) targets hosts-of)))))
    (values (remq* killed targets) (- seconds spent))))

;; (listof test-file) bytes -> symbol
(define (suggest files request-file)
  (define request (call-with-input-file (bytes->path request-file) read))
  (define targets (request-targets request))
  (define hosts (all-hosts files targets))
  (define table (for/hasheq ([target (in-list targets)]) (values target (hosts-for hosts target))))
  (define (hosts-of target) (hash-ref table target))
  (define homeless (filter (λ (target) (null? (hosts-of target))) targets))
  (for ([name (in-list (remove-duplicates (map target-name homeless)))])
    (say 'unhosted name))
  (serve-hosts hosts files hosts-of request)
  'survived)
