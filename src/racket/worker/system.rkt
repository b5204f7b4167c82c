#lang racket/base
;; Processes, and the line to sxmut. Nothing here enters Racket's scheduler.

(require ffi/unsafe)
(provide say hear process-id call-in-child end-process make-forks-cheap!
         define-c int-at send c-read c-write c-fcntl c-close open-pipe
         flush-log fork-process start-child exit-code-of
         alone? ever-threaded? real-path)

(define-syntax-rule (define-c name c-name type) (define name (get-ffi-obj c-name #f type)))

(define-c c-fork "fork" (_fun -> _int))
(define-c c-exit "_exit" (_fun _int -> _void))
(define-c process-id "getpid" (_fun -> _int))
(define-c c-set-group "setpgid" (_fun _int _int -> _int))
(define-c c-landlock "syscall" (_fun #:varargs-after 1 (_long = 446) _long (_long = 0) -> _long))
(define-c c-chdir "chdir" (_fun _path -> _int))
(define-c c-wait "waitpid" (_fun _int _bytes _int -> _int))
(define-c c-read "read" (_fun _int _bytes _size -> _ssize))
(define-c c-write "write" (_fun #:save-errno 'posix _int _bytes _size -> _ssize))
(define-c c-pipe "pipe" (_fun _bytes -> _int))
(define-c c-epoll "epoll_create1" (_fun _int -> _int))
(define-c c-fcntl "fcntl" (_fun #:varargs-after 2 _int _int _int -> _int))
(define-c c-dup "dup2" (_fun _int _int -> _int))
(define-c c-close "close" (_fun _int -> _int))
(define-c c-advise "madvise" (_fun _uintptr _size _int -> _int))
(define-c c-realpath "realpath" (_fun _path _bytes -> _pointer))

(define CHANNEL 3)
(define SIGNAL-SCOPE 65) ; This is SCOPE_DESCRIPTOR of src/confine/confinement.h.

;; bytes natural -> integer
(define (int-at buffer index)
  (integer-bytes->integer buffer #t (system-big-endian?) (* 4 index) (* 4 (add1 index))))

;; ---- The line to sxmut

;; symbol any ... -> void
;; Sends one line, its fields separated by tabs.
(define (say word . fields)
  (define line (open-output-bytes))
  (display word line)
  (for ([field (in-list fields)])
    (write-char #\tab line)
    (for ([char (in-string (format "~a" field))])
      (write-char (if (char<? char #\space) #\space char) line)))
  (newline line)
  (send CHANNEL (get-output-bytes line)))

;; integer bytes -> void
(define (send descriptor text)
  (define sent (c-write descriptor text (bytes-length text)))
  (cond [(negative? sent)
         (if (= (saved-errno) (lookup-errno 'EINTR)) (send descriptor text) (c-exit 255))]
        [(< sent (bytes-length text)) (send descriptor (subbytes text sent))]))

(define request (make-bytes 20000)) ; holds the longest path, with every byte escaped

;; -> any
;; The next request, or eof. sxmut sends one at a time.
(define (hear)
  (define size (c-read CHANNEL request (bytes-length request)))
  (if (negative? size) (hear) (read (open-input-bytes (subbytes request 0 size)))))

;; ---- Forking

;; -> (listof (cons integer string))
(define (open-descriptors)
  (for*/list ([name (in-list (directory-list "/proc/self/fd"))]
              [link (in-value (build-path "/proc/self/fd" name))]
              #:when (link-exists? link))
    (cons (string->number (path->string name)) (path->string (resolve-path link)))))

;; Racket sleeps on an epoll set, and is woken through a pipe to itself. Were a child to share them
;; with its parent, one could take what was meant for the other.
(define-values (wake-up-pipe poll-sets)
  (let* ([all (sort (filter (λ (entry) (> (car entry) CHANNEL)) (open-descriptors)) < #:key car)]
         [same (λ (target) (map car (filter (λ (entry) (equal? (cdr entry) target)) all)))])
    (values (for/first ([entry (in-list all)]
                        #:when (regexp-match? #rx"^pipe:" (cdr entry))
                        #:when (= (length (same (cdr entry))) 2))
              (same (cdr entry)))
            (same "anon_inode:[eventpoll]"))))

;; integer integer -> void
(define (replace-descriptor! old new)
  (define-values (GET-FLAGS SET-FLAGS) (values 3 4))
  (c-fcntl new SET-FLAGS (c-fcntl old GET-FLAGS 0))
  (c-dup new old)
  (c-close new))

;; -> (values integer integer)
;; Gives the end to read from, and the end to write to.
(define (open-pipe)
  (define ends (make-bytes 8))
  (c-pipe ends)
  (values (int-at ends 0) (int-at ends 1)))

;; -> void
(define (become-independent!)
  (c-set-group 0 0) ; A test may signal its own group, and that must leave the server out.
  (c-landlock SIGNAL-SCOPE) ; This is landlock_restrict_self, which fails where there is no scope.
  (c-chdir (current-directory)) ; The folder may have been made anew since the server started.
  (when wake-up-pipe
    (define-values (in out) (open-pipe))
    (replace-descriptor! (car wake-up-pipe) in)
    (replace-descriptor! (cadr wake-up-pipe) out))
  (for ([poll-set (in-list poll-sets)])
    (replace-descriptor! poll-set (c-epoll 0))))

;; -> void
;; Most of a fork's time goes to copying page tables, so this asks Linux for huge pages. It is only
;; advice, which an older kernel turns down.
(define (make-forks-cheap!)
  (define COLLAPSE 25)
  (define anonymous #px#"(?m:^([0-9a-f]+)-([0-9a-f]+) rw.p 0+ 00:00 0 *$)")
  (for ([range (call-with-input-file* "/proc/self/maps"
                 (λ (in) (regexp-match* anonymous in #:match-select cdr)))])
    (define-values (start end)
      (apply values (map (λ (digits) (string->number (bytes->string/latin-1 digits) 16)) range)))
    (c-advise start (- end start) COLLAPSE)))

(define original-output (current-output-port))

;; -> void
(define (flush-log)
  (unless (port-closed? original-output)
    (flush-output original-output)))

;; byte -> none
(define (end-process code)
  (flush-log)
  (c-exit code))

;; -> integer
;; Gives the child's id, and 0 in the child.
(define (fork-process)
  (define child (c-fork))
  (cond [(negative? child) (error 'fork "the system can start no more processes")]
        [(zero? child) (become-independent!)])
  child)

;; (-> byte) -> integer
(define (start-child thunk)
  (flush-log)
  (define child (fork-process))
  (if (zero? child)
      (dynamic-wind void (λ () (end-process (thunk))) (λ () (end-process 255)))
      child))

;; (-> byte) -> (or/c byte #f)
;; Calls the thunk in a copy of this process, and gives its result, or 255 if it crashes, or #f if
;; it is stopped from outside.
(define (call-in-child thunk) (exit-code-of (start-child thunk)))

;; integer -> (or/c byte #f)
(define (exit-code-of child)
  (define status (make-bytes 4))
  (if (negative? (c-wait child status 0))
      (exit-code-of child)
      (case (bitwise-and (int-at status 0) #x7F) ; the signal
        [(0) (arithmetic-shift (int-at status 0) -8)]
        [(1 2 9 15) #f]
        [else 255])))

;; -> boolean
;; Whether this process has one thread of the system's, as it must in order to fork.
(define (alone?)
  (= (length (directory-list "/proc/self/task")) 1))

(define single-threaded (ffi-obj-ref "__libc_single_threaded" #f (λ () #f)))

;; -> boolean
;; Whether it has had another, as a place or a subprocess needs.
(define (ever-threaded?)
  (if single-threaded (zero? (ptr-ref single-threaded _byte)) (not (alone?))))

;; path -> path
;; With no symbolic links, if it exists.
(define (real-path path)
  (define buffer (make-bytes 4097 0))
  (if (c-realpath path buffer)
      (bytes->path (car (regexp-match #rx#"^[^\0]*" buffer)))
      path))
