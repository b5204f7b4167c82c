;; Whether a text expands as the Guile source at a path. For each "PATH\0TEXT\0" on standard input,
;; prints "ok", "unbound NAME ..." for the names that only this text lacks, or the error.
(use-modules (ice-9 rdelim) (ice-9 textual-ports) (language tree-il) (srfi srfi-1)
             (system base compile))

;; Gives the names that the text uses and neither defines nor imports.
(define (unbound-names path text)
  (let* ((in (open-input-string text))
         (tree (begin (set-port-filename! in path) (read-and-compile in #:to 'tree-il)))
         (collect (lambda (take) (tree-il-fold take (lambda (_ names) names) '() tree))))
    (lset-difference
     eq?
     (collect (lambda (x names)
                (if (and (toplevel-ref? x) (toplevel-ref-mod x)
                         (not (module-variable (resolve-module (toplevel-ref-mod x))
                                               (toplevel-ref-name x))))
                    (lset-adjoin eq? names (toplevel-ref-name x))
                    names)))
     (collect (lambda (x names)
                (if (toplevel-define? x) (cons (toplevel-define-name x) names) names))))))

;; Expanding changes modules, and a mutated macro may loop, so a fork does it.
(define (names-or-error path text)
  (let* ((ends (pipe)) (child (primitive-fork)))
    (when (zero? child)
      (alarm 20)
      (set-current-output-port (%make-void-port "w"))
      (write (catch #t
               (lambda () (unbound-names path text))
               (lambda (key . details) (object->string (cons key details))))
             (cdr ends))
      (force-output (cdr ends))
      (primitive-_exit 0))
    (close-port (cdr ends))
    (let ((answer (read (car ends))))
      (close-port (car ends))
      (waitpid child)
      (if (eof-object? answer) "expanding does not end" answer))))

(define originals (make-hash-table))

(define (judge path text)
  (unless (hash-ref originals path)
    (hash-set! originals path
               (names-or-error path (call-with-input-file path get-string-all #:encoding "UTF-8"))))
  (let ((before (hash-ref originals path)) (after (names-or-error path text)))
    (cond ((string? before) (string-append "the original does not expand: " before))
          ((string? after) after)
          ((lset<= eq? after before) "ok")
          (else (format #f "unbound ~a" (lset-difference eq? after before))))))

(set-port-encoding! (current-input-port) "UTF-8")
(let next ((path (read-delimited "\0")))
  (unless (eof-object? path)
    (write-line (judge path (read-delimited "\0")))
    (force-output)
    (next (read-delimited "\0"))))
