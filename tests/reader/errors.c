/* Each error names its cause and its place. */
#include "reader/reading.h"
#include "support/shell.h"

TEST(brackets) {
    CHECK_READINGS(SX_DETECT,
                   {"a.rkt", "(a\n  (b c)",
                    "1:1: this `(` is never closed: expected `)` before the end of the file"},
                   {"a.rkt", "(a\n [b c))", "2:6: expected `]` to close the `[` at 2:2, found `)`"},
                   {"a.rkt", "(a))", "1:4: unexpected `)`: no bracket is open"},
                   {"a.rkt", "(a . b c)", "1:8: expected `)` to close the `(` at 1:1, found `c`"},
                   {"a.scm", "(a . < . b)", "1:8: expected `)` to close the `(` at 1:1, found `.`"},
                   {"a.rkt", "(. a)", "1:2: a `.` belongs only between the items of a list"},
                   {"a.rkt", "(a ')", "1:4: expected a datum after `'`"},
                   {"a.rkt", "a #;", "1:3: expected a datum after `#;`"});
}

TEST(what_is_never_closed_is_named_where_it_opens) {
    CHECK_READINGS(
        SX_DETECT, {"a.rkt", "a \"b\nc", "1:3: this string is never closed: expected `\"`"},
        {"a.rkt", "a #| #| |#", "1:3: this `#|` comment is never closed: expected `|#`"},
        {"a.rkt", "a|b\nc", "1:2: this `|` is never closed"},
        {"a.rkt", "#<<E\nx\n E", "1:1: this here string is never closed: no line is just its tag"},
        {"a.scm", " #{a}", "1:2: this `#{` is never closed: expected `}#`"},
        {"a.rkt", "#lang at-exp racket\n@f|<{a}|",
         "2:3: this `|<{` is never closed: expected `}>|`"},
        {"a.rkt", "#lang at-exp racket\n@f{@|a", "2:5: this `@|` is never closed: expected `|`"});
}

TEST(atoms) {
    CHECK_READINGS(
        SX_DETECT, {"a.rkt", "\"a\\q \"", "1:3: bad escape `\\q`: unknown in a string"},
        {"a.rkt", "\"\\uD800\"", "1:2: bad escape `\\uD800`: no such character"},
        {"a.rkt", "#\"λ\"", "1:3: a byte string cannot hold the character U+03BB"},
        {"a.rkt", "#\\spice", "1:1: there is no character `#\\spice`"},
        {"a.rkt", "#xZ", "1:1: bad number `#xZ`"}, {"a.rkt", "#maybe", "1:1: bad syntax `#maybe`"},
        {"a.rkt", "#2(a b c)", "1:1: this vector has 3 items, but its length is 2"},
        {"a.rkt", "#hash((a 1))", "1:7: expected an entry of the form (key . value)"},
        {"a.rkt", "#0=(a)", "1:1: graph notation such as `#0=` and `#0#` is not allowed in source"},
        {"a.scm", "#u8(1 256)", "1:7: a bytevector holds integers from 0 to 255"},
        {"a.rkt", "#lang typed/racket\n#{a b}",
         "2:1: in Typed Racket, expected #{x : T}, #{e :: T} or #{e @ T ...}"});
}

TEST(headers) {
    CHECK_READINGS(SX_DETECT,
                   {"a.rkt", "#lang\n", "1:1: expected the name of a language after `#lang`"},
                   {"a.scm", "#! a\nb !# c",
                    "2:3: `!#` ends a `#!` comment only between a blank and a line end"},
                   {"a.rkt", "1\n#lang racket", "2:1: `#lang` belongs at the start of a file"});
}

TEST(a_column_counts_characters) {
    CHECK_READINGS(SX_DETECT, {"a.rkt", "λ\tλ )", "1:5: unexpected `)`: no bracket is open"},
                   {"a.rkt", "\xEF\xBB\xBF)", "1:1: unexpected `)`: no bracket is open"},
                   {"a.rkt", "\xE9\xE9 )", "1:4: unexpected `)`: no bracket is open"},
                   {"a.rkt", "a\r\nb\rc\n )", "4:2: unexpected `)`: no bracket is open"});
}

TEST(a_message_holds_no_control_character) {
    CHECK_READINGS(SX_DETECT, {"a.rkt", "#\033c", "1:1: bad syntax `#\uFFFDc`"});
}

TEST(a_bad_file_fails_a_folder_and_one_of_another_kind_is_skipped) {
    write_scratch("good.rkt", "(+ a)");
    write_scratch("manual.rkt", "#lang scribble/manual\n(");
    write_scratch("mixed.rkt", "#lang racket\n(f #reader scribble/comment-reader (g))");
    outcome result = shell("sxmut count -m arithmetic-op-swap .");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.err, "manual.rkt: skipped: this is a Scribble document");
    assert_contains(result.err, "mixed.rkt: skipped: this program turns to a reader of its own");
    ck_assert_int_eq(shell("sxmut count mixed.rkt").status, 2);
    write_scratch("bad.rkt", "\n (");
    result = shell("sxmut count -m arithmetic-op-swap .");
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "1\n");
    assert_contains(result.err, "bad.rkt:2:2: this `(` is never closed");
}
