#lang racket
;; The memory of a process with all its descendants.

(provide (contract-out [peak-megabytes (-> subprocess? real?)]))

;; path-string -> string; a process may end at any moment, and then its files say nothing.
(define (text-of file)
  (with-handlers ([exn:fail:filesystem? (const "")])
    (call-with-input-file* file port->string)))

;; string -> (listof string)
(define (children-of id)
  (define threads (build-path "/proc" id "task"))
  (append-map (λ (thread) (string-split (text-of (build-path threads thread "children"))))
              (with-handlers ([exn:fail:filesystem? (const '())]) (directory-list threads))))

;; string -> natural
;; The proportional set size counts a page that forks share only once in the sum.
(define (tree-kibibytes id)
  (+ (match (text-of (build-path "/proc" id "smaps_rollup"))
       [(pregexp #px"\nPss: +(\\d+)" (list _ size)) (string->number size)]
       [_ 0])
     (apply + (map tree-kibibytes (children-of id)))))

;; Samples until the process ends. The pauses keep that to a twentieth of one processor.
(define (peak-megabytes process)
  (let sample ([peak 0])
    (define start (current-inexact-milliseconds))
    (define highest (max peak (tree-kibibytes (~a (subprocess-pid process)))))
    (define seconds (/ (- (current-inexact-milliseconds) start) 1000))
    (if (sync/timeout (max 0.05 (* 19 seconds)) process) (/ highest 1024.0) (sample highest))))
