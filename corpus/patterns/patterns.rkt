#lang racket/base
;; Recognising and tidying text with regular expressions.

(provide identifier-name? time->minutes squeeze mentions?)

(define (identifier-name? text)
  (regexp-match? #rx"^[a-z_][a-z0-9_]*$" text))

;; "1:30" gives 90; what is no time of day gives #f.
(define (time->minutes text)
  (define parts (regexp-match #px"^(\\d{1,2}):([0-5]\\d)$" text))
  (and parts
       (let ([hours (string->number (cadr parts))]
             [minutes (string->number (caddr parts))])
         (and (< hours 24) (+ (* hours 60) minutes)))))

;; Makes one space of each run of whitespace.
(define whitespace (pregexp "\\s+"))
(define (squeeze text)
  (regexp-replace* whitespace text " "))

;; Whether the text has this word as a whole.
(define (mentions? text word)
  (regexp-match? (pregexp (string-append "\\b" (regexp-quote word) "\\b")) text))

(module+ test
  (require rackunit)
  (check-true (identifier-name? "row_2"))
  (check-false (identifier-name? "2nd")) ; no name goes wrong at its end

  (check-equal? (time->minutes "1:30") 90)
  (check-equal? (time->minutes "23:59") 1439)
  (check-false (time->minutes "25:00"))
  (check-false (time->minutes "12:60")) ; no time has text around it

  (check-equal? (squeeze "a  b\t\nc") "a b c")

  (check-true (mentions? "the cat sat" "cat"))
  (check-false (mentions? "a catalogue" "cat")))
