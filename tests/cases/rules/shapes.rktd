(if a b c) (if a b b) (if a b) (when a b c) (not x) (f) () (f 1) (f 1 2) (f 2.0 3) (f 1 "s") (f "s" 1)
(f a 1 b 2 c) (f a 1 2) (let ([a 1] [b 2]) a b) (let* () 1) (let ([a #:k]) a) (let loop () 1)
(f (a b) (c d) (e g)) (f (a b) (c)) (f () ()) (f a . b) (a . b) (if a b . c) 'x ((f) 1)
(f 1 "s" #t #\a #:k (a #(1)) ()) (f -1 "s" #t #\a #:k)
x |a b| 0 1 2.0 -1/2 "s" "long" #t #\a #"b" #(1) #:k
