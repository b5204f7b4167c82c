/* How a dialect is chosen, and where the dialects differ. */
#include "reader/reading.h"
#include "support/mutants.h"

#define TEACHING(sensitive)                                                                        \
    ";; The first three lines of this file were inserted by DrRacket.\n;;\n"                       \
    "#reader(lib \"htdp-beginner-reader.ss\" \"lang\")((modname hw) "                              \
    "(read-case-sensitive " sensitive                                                              \
    ") (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))\n"

TEST(a_header_decides_before_the_name) {
    CHECK_READINGS(SX_DETECT, {"a.rkt", "a'b", "(a (quote b))"}, {"stdin", "a'b", "(a (quote b))"},
                   {"a.scm", "a'b", "(|a'b|)"}, {"a.ss", "#lang racket\na'b", "(a (quote b))"},
                   {"a.rkt", "#!r6rs\na'b", "(|a'b|)"}, {"a.rkt", "#lang r5rs\nAb", "(ab)"},
                   {"a.rkt", "#lang unheard-of\na'b", "(a (quote b))"},
                   {"a.rkt", "#!/usr/bin/env racket\n; c\n#|d|# #lang racket\na", "(a)"},
                   {"a.rkt", "#lang s-exp \"mine.rkt\"\na", "(a)"});
}

TEST(guile_is_known_by_its_modules) {
    CHECK_READINGS(SX_DETECT, {"a.scm", "|| (use-modules)", "(\\|\\| (use-modules))"},
                   {"a.scm", "(define-module (m)) |", "((define-module (m)) \\|)"},
                   {"a.scm", "(define-module m) |a|", "((define-module m) a)"},
                   {"a.scm", "#lang r7rs (use-modules) |a|", "((use-modules) a)"});
}

TEST(the_option_decides_before_both) {
    CHECK_READINGS(SX_GUILE, {"a.rkt", "a|b \"\\x41;\"", "(a\\|b \"A;\")"},
                   {"a.rkt", "#lang racket\n{a}", "(|{a}|)"});
}

TEST(a_lone_module_is_entered) {
    CHECK_READINGS(SX_DETECT, {"a.rkt", "(module m racket a b)", "(a b)"},
                   {"a.rkt", "(module m racket (#%module-begin a))", "(a)"},
                   {"a.rkt", "#reader scribble/reader (module m racket @f{a})", "((f \"a\"))"},
                   {"a.rkt", "#lang racket (module m racket a)", "((module m racket a))"});
}

TEST(a_header_adds_notation) {
    CHECK_READINGS(SX_DETECT, {"a.rkt", "#lang racket\n#{x : T} @f{a}", "(#(x : T) @f (a))"},
                   {"a.rkt", "#lang at-exp typed/racket\n#{x : T} @f{a}", "(x (f \"a\"))"},
                   {"a.rkt", "#lang htdp/bsl\n1.5 #i1.5", "(3/2 1.5)"},
                   {"a.rkt", TEACHING("#t") "Ab 0.1", "(Ab 1/10)"},
                   {"a.rkt", TEACHING("#f") "Ab", "(ab)"});
}

TEST(scheme_takes_what_its_implementations_add) {
    CHECK_READINGS(
        SX_DETECT,
        {"a.scm", "#:k #{a b}# |a b| #u8(65) #vu8(65)", "(#:k |a b| |a b| #\"A\" #\"A\")"},
        {"a.scm", "#*10#t", "(#*10 #t)"}, {"a.scm", "#!fold-case \\x41; |\\x41;|", "(a A)"},
        {"a.scm", "a\\x41 b", "1:2: a `\\x` escape in a symbol must end with `;`"},
        {"a.scm", "#0=(A #!fold-case) #!no-fold-case #0=(A)", "(#0=(|A|) #0=(|A|))"},
        {"a.scm", "#nil #!eof #!optional", "(#nil #!eof #!optional)"},
        {"a.scm", "A #!fold-case A #!no-fold-case A", "(A a A)"},
        {"a.scm", "#!/usr/bin/guile \\\n-s\n!#\na", "(a)"},
        {"a.scm", "#!/usr/bin/env scheme-script\na", "(a)"}, {"a.scm", "\"\\x41;\"", "(\"A\")"});
}

TEST(other_kinds_of_file_are_named) {
    CHECK_READINGS(
        SX_DETECT,
        {"a.rkt", "#lang datalog\na(b).",
         "1:1: this is a Datalog program (#lang datalog), not s-expression text"},
        {"a.rkt", "#reader \"mine.rkt\" a",
         "1:1: this is a program with a reader of its own, not s-expression text"},
        {"a.rkt", "#reader(lib\"read.ss\"\"wxme\")WXME0109 ## ",
         "1:1: DrRacket saved this file with images or boxes in it, in its binary WXME format; "
         "remove them, or use File > Save Other > Save Definitions As Text"});
}

static const char *mutants_in(const char *name, const char *text, const char *mutators) {
    return mutant_texts(mutators, source_named(name, text));
}

TEST(a_mutant_is_spelled_in_its_dialect) {
    const char *to_bytes = "replace-constants/type-level";
    ck_assert_str_eq(mutants_in("a.rkt", "\"A\"", to_bytes), "#\"A\"");
    ck_assert_str_eq(mutants_in("a.scm", "\"A\"", to_bytes), "#vu8(65)");
    ck_assert_str_eq(mutants_in("a.sld", "\"A\"", to_bytes), "#u8(65)");
    assert_contains(mutants_in("a.rkt", "#lang htdp/bsl\n2", to_bytes), "\n#i2.0 |");
    ck_assert_str_eq(mutants_in("a.scm", "(define (f) 1)", "function-body-constant"),
                     "(define (f) (if #f #f))");
}
