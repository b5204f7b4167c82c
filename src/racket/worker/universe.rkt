#lang racket/base
;; Stands in for 2htdp/universe, which cannot load without a display. No window opens, so nothing is
;; drawn and no event comes. Inside a test the clock ticks, at once, until the world stops. Elsewhere
;; a world ends as it began, so that a program's last line runs none of its handlers.

(require (for-syntax racket/base) (only-in "events.rkt" inside-test?))
(provide big-bang universe pad-handler launch-many-worlds launch-many-worlds/proc
         animate (rename-out [animate run-simulation]) run-movie stop-with LOCALHOST sexp?
         key-event? key=? mouse-event? mouse=? pad-event? pad=? make-package package?
         make-bundle bundle? make-mail mail? iworld? iworld=? iworld-name iworld1 iworld2 iworld3)

(define-syntax-rule (define-clauses name ...)
  (begin (provide name ...)
         (define-syntax (name form) (raise-syntax-error #f "used out of context" form)) ...))

(define-clauses on-tick to-draw on-draw on-key on-release on-pad on-mouse on-receive stop-when
  check-with record? close-on-stop display-mode state name register port
  on-new on-msg on-disconnect to-string up down left right space shift)

;; Beginning Student's functions are macros, which only this library of Racket's makes into values.
(define-syntax (value-of form)
  (syntax-case form ()
    [(_ name) (identifier? #'name)
              ((dynamic-require 'lang/private/firstorder 'first-order->higher-order) #'name)]
    [(_ other) #'other]))

(define-syntax-rule (clauses [word operand ...] ...) (list (list 'word (value-of operand) ...) ...))
(define-syntax-rule (big-bang world clause ...) (run-world world (clauses clause ...)))
(define-syntax-rule (universe start clause ...) (begin0 start (clauses clause ...)))
(define-syntax-rule (pad-handler clause ...) (begin0 (λ (world _) world) (clauses clause ...)))
(define-syntax-rule (animate draw) (begin (value-of draw) 0))
(define-syntax-rule (launch-many-worlds world ...) (values world ...))

(define (launch-many-worlds/proc . starts) (apply values (map (λ (start) (start)) starts)))
(define (run-movie _rate _images) '())

(struct stopped (world) #:transparent #:constructor-name stop-with)
(struct package (world message) #:transparent #:constructor-name make-package)
(struct bundle (state mails dropped) #:transparent #:constructor-name make-bundle)
(struct mail (to content) #:transparent #:constructor-name make-mail)
(struct iworld (name) #:transparent)

(define-values (iworld1 iworld2 iworld3) (apply values (map iworld '("iworld1" "iworld2" "iworld3"))))
(define (iworld=? a b) (equal? (iworld-name a) (iworld-name b)))
(define LOCALHOST "127.0.0.1")

;; any (listof list) -> any
(define (run-world start clauses)
  (define (operand word position default)
    (define operands (cond [(assq word clauses) => cdr] [else '()]))
    (if (< position (length operands)) (list-ref operands position) default))
  (define tick (and (inside-test?) (operand 'on-tick 0 #f)))
  (define stop? (operand 'stop-when 0 (λ (_) #f)))
  (let run ([world start] [left (operand 'on-tick 2 +inf.0)])
    (cond [(package? world) (run (package-world world) left)]
          [(stopped? world) (stopped-world world)]
          [(or (not tick) (zero? left) (stop? world)) world]
          [else (run (tick world) (sub1 left))])))

;; any -> boolean
(define (sexp? value)
  (or (string? value) (bytes? value) (symbol? value) (number? value) (boolean? value) (char? value)
      (and (list? value) (andmap sexp? value))
      (and (prefab-struct-key value) (sexp? (cdr (vector->list (struct->vector value)))))))

;; pregexp -> (any -> boolean)
(define ((one-of names) value) (and (string? value) (regexp-match-exact? names value)))

(define mouse-event? (one-of #px"button-down|button-up|drag|move|enter|leave"))
(define pad-event? (one-of #px"up|down|left|rshift|right|shift|[wsad ]"))
(define key-event?
  (one-of (pregexp (string-append
                    "^(.|left|right|up|down|start|cancel|clear|r?shift|r?control|menu|pause|capital|"
                    "prior|next|end|home|escape|select|print|execute|snapshot|insert|help|"
                    "numpad(\\d|-enter)|multiply|add|separator|subtract|decimal|divide|"
                    "f([1-9]|1\\d|2[0-4])|numlock|scroll|wheel-(up|down|left|right))$"))))

;; symbol string (any -> boolean) -> (any any -> boolean)
(define ((event-comparison who kind event?) a b)
  (for ([value (list a b)] #:unless (event? value))
    (error who "expects a ~a, given ~e" kind value))
  (string=? a b))

(define key=? (event-comparison 'key=? "KeyEvent" key-event?))
(define mouse=? (event-comparison 'mouse=? "MouseEvent" mouse-event?))
(define (pad=? a b) (and (pad-event? a) (equal? a b)))
