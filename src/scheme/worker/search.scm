(define (search seeds) #f)
(define (prepare-search path) #f)
