/* Files as editors save them. */
#include "reader/reading.h"
#include "support/shell.h"

static const char program[] = "#lang at-exp racket\n"
                              "; café\n"
                              "(define (f x)\n"
                              "        (if (< x 1) \"small\" @g{a\n"
                              "                               b}))\n";

/* Each mutant with its index, id, place and description. */
static const char *listing_after(const char *filter) {
    write_scratch("clean", program);
    return output_of("{ %s; } <clean >a.rkt && sxmut list -m all --format jsonl a.rkt |"
                     "sed 's/,\"description\".*//'",
                     filter);
}

TEST(line_ends_marks_and_encodings_change_no_mutant) {
    const char *filters[] = {"sed 's/$/\\r/'", "printf '\\357\\273\\277'; cat", "head -c -1",
                             "iconv -f UTF-8 -t ISO-8859-1"};
    const char *clean = listing_after("cat");
    assert_contains(clean, "\"line\":4,\"column\":14");
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        require(strcmp(listing_after(filters[i]), clean) == 0, "after %s", filters[i]);
}

TEST(a_tab_is_one_column_but_indents_a_body_to_the_next_eighth) {
    CHECK_READINGS(
        SX_DETECT, {"a.rkt", "(a\tb)\t)", "1:7: unexpected `)`: no bracket is open"},
        {"a.rkt", "#lang at-exp racket\n@f{\n      a\n\tb}", "((f \"a\" \"\\n\" \"  \" \"b\"))"});
}

TEST(returns_and_stray_bytes_read_as_in_racket) {
    CHECK_READINGS(SX_DETECT, {"a.rkt", "\"a\r\nb\"", "(\"a\\r\\nb\")"},
                   {"a.rkt", "#<<E\r\nx\r\nE\r\n", "(\"x\\r\")"}, {"a.rkt", "; c\ra\nb", "(b)"},
                   {"a.rkt", "\"caf\xE9\"", "(\"caf\uFFFD\")"}, {"a.rkt", "a ; c", "(a)"},
                   {"a.rkt", "", "()"});
}

TEST(a_scheme_file_is_refused_when_stray_bytes_alone_tell_datums_apart) {
    CHECK_READINGS(SX_DETECT, {"a.rkt", "(- \xE9 \xE8)", "((- \uFFFD \uFFFD))"},
                   {"a.scm", "(\"\xE9\" \"\xE9\") ; \xE8", "((\"\uFFFD\" \"\uFFFD\"))"},
                   {"a.scm", "(- \xE9 (f \xE8))",
                    "1:9: this differs from the datum at 1:4 only in bytes that are no UTF-8; save "
                    "the file as UTF-8"});
}

TEST(a_comment_may_not_swallow_a_file_whose_lines_end_in_returns) {
    CHECK_READINGS(
        SX_DETECT, {"a.rkt", "a\rb ; c\r", "(a b)"},
        {"a.rkt", "a\r; c\rb\r",
         "2:1: this comment never ends, as lines end in CR alone; save the file with LF"});
}

TEST(a_mutant_keeps_the_bytes_around_its_edit) {
    write_scratch("a.rkt", "\xEF\xBB\xBF; caf\xE9\r\n(f\t\"\xE9\" 1)");
    ck_assert_str_eq(output_of("sxmut show -m swap-arguments a.rkt 0"),
                     "\xEF\xBB\xBF; caf\xE9\r\n(f\t1 \"\xE9\")");
}

TEST(utf_16_and_32_are_named) {
    write_scratch("clean", program);
    const char *encodings[] = {"UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        outcome result =
            shell("iconv -f UTF-8 -t %s clean >a.rkt; sxmut count a.rkt", encodings[i]);
        ck_assert_int_eq(result.status, 2);
        ck_assert_str_eq(result.err,
                         "a.rkt:1:1: this file is encoded as UTF-16 or UTF-32; save it as UTF-8\n");
    }
}
