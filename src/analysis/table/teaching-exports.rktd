;; The teaching languages and teachpacks, written as in racket-exports.rktd.

(library (htdp/bsl lang/htdp-beginner) () #%app #%module-begin * + - / < <= = =~ > >= abs acos
  add1 and angle append asin assoc assq atan boolean->string boolean=? boolean? caaar caadr caar
  cadar cadddr caddr cadr car cdaar cdadr cdar cddar cdddr cddr cdr ceiling char->integer
  char-alphabetic? char-ci<=? char-ci<? char-ci=? char-ci>=? char-ci>? char-downcase
  char-lower-case? char-numeric? char-upcase char-upper-case? char-whitespace? char<=? char<?
  char=? char>=? char>? char? check-error check-expect check-member-of check-random check-range
  check-satisfied check-within complex? cond conjugate cons cons? cos cosh current-seconds define
  define-struct denominator e eighth empty empty? eof eof-object? eq? equal? equal~? eqv? error
  even? exact->inexact exact? exit exp explode expt false false? fifth first floor format fourth
  gcd identity if imag-part image=? image? implode inexact->exact inexact? int->string
  integer->char integer-sqrt integer? lambda lcm length list list* list->string list-ref list? log
  magnitude make-list make-polar make-posn make-rectangular make-string max member member? memq
  memq? memv min modulo negative? not null null? number->string number->string-digits number?
  numerator odd? or pi positive? posn posn-x posn-y posn? quote quotient random range rational?
  real-part real? remainder remove remove-all replicate require rest reverse round second seventh
  sgn sin sinh sixth sqr sqrt string string->int string->list string->number string->symbol
  string-alphabetic? string-append string-ci<=? string-ci<? string-ci=? string-ci>=? string-ci>?
  string-contains-ci? string-contains? string-copy string-downcase string-ith string-length
  string-lower-case? string-numeric? string-ref string-upcase string-upper-case? string-whitespace?
  string<=? string<? string=? string>=? string>? string? struct? sub1 substring symbol->string
  symbol=? symbol? tan third true zero? λ)
(library (htdp/bsl+ lang/htdp-beginner-abbr) (htdp/bsl) quasiquote)
(library (htdp/isl lang/htdp-intermediate) (htdp/bsl+) andmap apply argmax argmin build-list
  build-string compose filter foldl foldr let let* letrec local map memf ormap procedure? quicksort
  sort time)
(library (htdp/isl+ lang/htdp-intermediate-lambda) (htdp/isl) for-each)
(library (htdp/asl lang/htdp-advanced) (htdp/isl+) -> : Any Boolean Char ConsOf EmptyList False
  Integer Natural Number Property Rational Real String Symbol True begin begin0 box box?
  build-vector case current-milliseconds delay display expect expect-member-of expect-range
  expect-within force gensym hash-copy hash-count hash-eq? hash-equal? hash-eqv? hash-for-each
  hash-has-key? hash-map hash-ref hash-ref! hash-remove hash-remove! hash-set hash-set! hash-update
  hash-update! hash? list->vector make-hash make-hasheq make-hasheqv make-immutable-hash
  make-immutable-hasheq make-immutable-hasheqv make-vector match newline pretty-print print printf
  promise? read set! set-box! set-posn-x! set-posn-y! sleep unbox unless vector vector->list
  vector-length vector-ref vector-set! vector? void void? when with-input-from-file
  with-input-from-string with-output-to-file with-output-to-string write)
(library (2htdp/image) () above above/align add-curve add-line add-polygon add-solid-curve angle?
  beside beside/align bitmap/file bitmap/url center-pinhole circle clear-pinhole color color-alpha
  color-blue color-frame color-green color-list->bitmap color-red color? crop crop/align ellipse
  empty-image empty-scene flip-horizontal flip-vertical frame freeze image->color-list
  image-baseline image-color? image-height image-width image? isosceles-triangle line make-color
  make-pen make-pulled-point mode? overlay overlay/align overlay/align/offset overlay/offset
  overlay/pinhole overlay/xy pen pen-cap pen-cap? pen-color pen-join pen-join? pen-style pen-style?
  pen-width pen? pinhole-x pinhole-y place-image place-image/align place-images place-images/align
  polygon pulled-point pulled-point-langle pulled-point-lpull pulled-point-rangle
  pulled-point-rpull pulled-point-x pulled-point-y pulled-point? pulled-regular-polygon put-image
  put-pinhole radial-star real-valued-posn? rectangle regular-polygon rhombus right-triangle rotate
  save-image save-svg-image scale scale/xy scene+curve scene+line scene+polygon side-count? square
  star star-polygon step-count? text text/font triangle triangle/aas triangle/asa triangle/ass
  triangle/saa triangle/sas triangle/ssa triangle/sss underlay underlay/align underlay/align/offset
  underlay/offset underlay/pinhole underlay/xy wedge x-place? y-place?)
(library (2htdp/abstraction) () define-type for*/and for*/list for*/or for*/product for*/sum
  for/and for/list for/or for/product for/sum in-naturals in-range match)
(library (2htdp/universe) () big-bang key-event? key=? mouse-event? mouse=?)
