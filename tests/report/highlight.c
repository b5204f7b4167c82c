/* Syntax highlighting. Under each text stands the shade of each of its bytes. */
#include "report/highlight.h"

#include "support/harness.h"

static void check(const char *path, const char *text, const char *shades) {
    ck_assert_str_eq(shades_of(path, text_of(text), SX_DETECT), shades);
}

TEST(forms_names_and_literals_are_told_apart) {
    check("a.rkt", //
          "#lang racket\n(define (f x #:k k) (if x \"s\" '(1 #\\a)))",
          "ffffffffffffppffffffppdpnpfffpnpppffpnpssspkpkpkkkppp");
}

TEST(comments_are_what_the_reader_skips) {
    check("a.rkt", //
          "(f \";\" #\\; #|a #|b|# c|# #;(g \")\") |;| #(x)) ; end",
          "pnpssspkkkpccccccccccccccccccccccccnnnpppnpppccccc");
}

TEST(the_dialect_decides) {
    check("a.scm", "#u8(1) #!fold-case x", "sssssspccccccccccccn");
    check("a.rkt", //
          "#lang at-exp racket\n@f{a; b} 1", "fffffffffffffffffffppnpssssppk");
}

TEST(a_text_that_cannot_be_read_is_left_plain) { check("a.rkt", "(f 1", "nnnn"); }
