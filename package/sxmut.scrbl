#lang scribble/manual
@(require (for-label racket sxmut (only-in syntax/parse syntax-parse ~datum)))

@title{sxmut: Mutants of Racket Programs}

@defmodule[sxmut]

A mutant is a program with one small fault put in. This library counts a program's mutants, and gives
any of them as a syntax object. @exec{raco sxmut} is the command that lists and tests them; its manual
describes the mutators and their numbering.

@racketblock[
(for/list ([m (in-mutants #'((< x 1)) (make-engine "comparison-op-swap"))])
  (syntax->datum (mutant-syntax m)))
]

Every function may be used from any thread or place.

@section{Programs and Engines}

@defthing[program/c flat-contract?]{
A path, a @racket[program?], a @racket[module] form as syntax, or a syntax list of top-level forms.
A path is read at each use.}

@deftogether[(@defproc[(read-program [path path-string?]) program?]
              @defproc[(program? [v any/c]) boolean?])]{
Reads a file once, for many uses. Racket's reader, and so that of the file's @hash-lang[], runs only when
something needs syntax. So a Scheme file that Racket cannot read still has counts, ids and texts.}

@deftogether[(@defproc[(make-engine [mutators (or/c string? (listof (or/c string? mutator?))) "default,idioms"]
                                    [#:top-level top-level
                                     (or/c 'all 'define-body 'define/contract-body 'any-define-body) 'all]
                                    [#:expressions expressions (or/c 'any 'untyped) 'any])
                       engine?]
              @defproc[(engine? [v any/c]) boolean?])]{
An engine fixes the numbering. The arguments are those of the command's @DFlag{mutators},
@DFlag{top-level} and @DFlag{expressions}. In a list, each string names one mutator or set.}

@deftogether[(@defproc[(make-mutator [name string?] [variants (-> syntax? (sequence/c syntax?))]) mutator?]
              @defproc[(mutator? [v any/c]) boolean?])]{
A mutator of your own. When an engine first meets a program, @racket[variants] is called on every node.
Each result that differs from the node as a datum is a mutant. What a result adds to the program takes
the lexical context of the node, so that a mutant's syntax and its text mean the same.}

@section{Mutants}

@defthing[index/c flat-contract?]{
A mutant's number, from 0, or a non-empty list of such numbers in any order. A list names the mutant
that has all those mutations. If their edits to the text overlap, or change the same literal,
the @racket[exn:fail:sxmut?] has the kind @racket['overlap].}

@defproc[(count-mutants [program program/c] [engine engine? (make-engine)]) exact-nonnegative-integer?]

@deftogether[(@defproc[(mutate [program program/c] [index index/c] [engine engine? (make-engine)]) mutated?]
              @defstruct*[mutated ([stx syntax?] [new-counter exact-nonnegative-integer?]) #:transparent])]{
Gives the mutant, and one more than its largest index. Past the last mutant, it gives the program
unchanged, and the number of mutants.

The syntax is a @racket[module] form or a list of forms, as the program is, and is ready for
@racket[eval]. What is unchanged or only moved keeps its source location, lexical context and
properties. What is new takes those of the node that it replaces.}

@deftogether[(@defproc[(mutant-ref [program program/c] [index index/c] [engine engine? (make-engine)])
                       (or/c mutant? #f)]
              @defproc[(in-mutants [program program/c] [engine engine? (make-engine)]) stream?]
              @defproc[(mutant? [v any/c]) boolean?])]{
One mutant, or @racket[#f] past the last; and all of them in order. A mutant's syntax and text are made
only when they are asked for.}

@deftogether[(@defproc[(mutant-index [m mutant?]) index/c]
              @defproc[(mutant-id [m mutant?]) string?]
              @defproc[(mutant-mutator [m mutant?]) string?]
              @defproc[(mutant-description [m mutant?]) string?])]{
These are what @exec{sxmut list} prints for the same path. For a list of indexes, the ids and the
mutators are joined by @litchar{+}, and the descriptions by @litchar{;}.}

@deftogether[(@defproc[(mutant-syntax [m mutant?]) syntax?]
              @defproc[(mutant-text [m mutant?]) string?])]{
The whole mutant. The text of a file keeps its comments and layout; that of a syntax object is as
@racket[write] prints it.}

@deftogether[(@defproc[(mutant-srcloc [m mutant?]) srcloc?]
              @defproc[(mutant-form [m mutant?]) syntax?])]{
Where the first mutation is, and the top-level form around it, unmutated.}

@section{Errors}

@deftogether[(@defproc[(exn:fail:sxmut? [v any/c]) boolean?]
              @defproc[(exn:fail:sxmut-kind [e exn:fail:sxmut?])
                       (or/c 'syntax 'limit 'not-sexp 'name 'overlap)])]{
The kinds are a malformed program, one past a limit, a file of another kind, an unknown mutator, and
mutations that overlap. The exception has its places as @racket[prop:exn:srclocs]. Errors of the file
system and of Racket's reader are raised as they are.}

@section{Moving from @tt{mutate}}

These forms are those of the @hyperlink["https://docs.racket-lang.org/mutate/"]{@tt{mutate}} library.
Require @racketmodname[sxmut] in its place. The mutants come in the same order, less any that equal the
original as datums, a few of which that library numbers. Where an experiment builds its engine with
@tt{compose-mutators}, @tt{make-expr-mutator} and @tt{make-program-mutator}, write one
@racket[build-mutation-engine] instead. Selectors of your own, @tt{mutation-guard}, the log, and mutators
that handle the counter themselves have no counterpart; rewrite the last with @racket[make-mutator].

@defform[(build-mutation-engine #:mutators name-or-definition ... option ...)
         #:grammar [(option #:syntax-only #:with-mutated-id #:streaming #:module-mutator
                            (code:line #:top-level-selector selector)
                            (code:line #:expression-selector selector))]]{
Gives a function from a syntax list of forms and an index to a mutant, or to
@racket[no-more-mutations-flag]. With @racket[#:module-mutator] it takes a module, and with
@racket[#:streaming] it takes no index and gives a stream. A mutant is syntax under
@racket[#:syntax-only], and a @racket[mutated-program] under @racket[#:with-mutated-id].

The library's built-in mutators, such as @tt{arithmetic-op-swap}, are bound to their names as strings.
The id swaps need no constructor: they are @tt{top-level-id-swap}, @tt{method-id-swap} and
@tt{field-id-swap}.}

@deftogether[(@defform[(define-simple-mutator (id stx-id) maybe-type #:pattern pattern maybe-guard body ...+)]
              @defform[(define-id-mutator id maybe-type [from-id arrow to-id] ...)]
              @defform[(define-constant-mutator (id value-id) maybe-type [match-pattern #:-> expr] ...)
                       #:grammar [(maybe-type (code:line) (code:line #:type name-expr))
                                  (maybe-guard (code:line) (code:line #:when guard-expr))
                                  (arrow #:-> #:<->)]])]{
Each defines a @racket[mutator?]. The first takes a pattern of @racket[syntax-parse], and its body gives
syntax or a stream of syntax. The second swaps names. The third sees the datum of all but proper lists.}

@deftogether[(@defstruct*[mutated-program ([stx syntax?] [mutated-id symbol?]) #:transparent]
              @defthing[no-more-mutations-flag #f])]{
A mutant with the name of the form that it changes; and the result past the last mutant.}

@deftogether[(@defthing[select-all symbol?]
              @defthing[select-define-body symbol?]
              @defthing[select-define/contract-body symbol?]
              @defthing[select-any-define-named-form-body symbol?]
              @defthing[select-any-expr symbol?]
              @defthing[select-exprs-as-if-untyped symbol?])]{
The selectors of @racket[make-engine], by the library's names.}
