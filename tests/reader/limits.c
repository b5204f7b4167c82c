/* At each limit a text is read, and past it refused. */
#include "reader/source.h"
#include "support/shell.h"

#define AT_EXP "#lang at-exp racket\n"

static const char *repeated(const char *piece, size_t count) {
    buffer out = {0};
    while (count-- > 0)
        put_string(&out, piece);
    return buffer_text(&out).bytes;
}

static void assert_read(const char *name, const char *text) {
    sx_error error;
    require(sx_read_text(name, text_of(text), SX_DETECT, &error), "%.40s: %s", text, error.message);
}

static void assert_refused(const char *name, const char *text, const char *limit) {
    sx_error error;
    require(!sx_read_text(name, text_of(text), SX_DETECT, &error), "%.40s is read", text);
    ck_assert_int_eq(error.kind, SX_E_LIMIT);
    assert_contains(error.message, limit);
}

static const char *nested(const char *opener, const char *closer, size_t depth) {
    return format("%s1%s", repeated(opener, depth), repeated(closer, depth));
}

TEST(size) {
    const char *text = repeated("; 16 bytes long\n", (16 << 20) / 16);
    assert_read("a.rkt", text);
    assert_refused("a.rkt", format("%s ", text), "larger than the limit of 16 MiB");
}

TEST(nesting) {
    const char *pairs[][2] = {{"(", ")"},     {"#(", ")"},           {"'", ""},
                              {"#&", ""},     {"#;", " 1"},          {"#cs", ""},
                              {"#s(p ", ")"}, {"#hash((k . ", "))"}, {"@f{", "}"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_read("a.rkt", format(AT_EXP "%s", nested(pairs[i][0], pairs[i][1], 2000)));
        assert_refused("a.rkt", format(AT_EXP "%s", nested(pairs[i][0], pairs[i][1], 2001)),
                       "nested deeper than the limit of 2000 levels");
    }
}

TEST(the_deepest_text_goes_through_every_command) {
    write_scratch("a.rkt", nested("(f ", ")", 2000));
    write_scratch("b.rkt", format(AT_EXP "%s", nested("@f{", "}", 2000)));
    ck_assert_str_eq(output_of("sxmut read b.rkt | wc -c"), "8004\n");
    assert_contains(output_of("sxmut list -j 2 --prune --explain --format diff a.rkt b.rkt"),
                    "1 -> 0");
    assert_contains(output_of("sxmut enumerate a.rkt"), "(f 0)");
}

TEST(repetition) {
    const char *limit = "expand past the limit of 1 MiB";
    assert_read("a.rkt", "#1048577(x)");
    assert_refused("a.rkt", "#1048578(x)", limit);
    assert_refused("a.rkt", "#600000(x) #600000(x)", limit);
    assert_refused("a.rkt", "#1000(#1000(#1000(x)))", limit);
    assert_refused("a.rkt", "#99999999999999999999999()", limit);
    assert_refused("a.rkt", repeated("#e1e100000 ", 30), limit);
}

TEST(exact_exponents) {
    const char *limit = "exponent beyond 100000";
    assert_read("a.rkt", "#e1e100000 #e1e-100000 1e99999999999999999999");
    assert_refused("a.rkt", "#e1e100001", limit);
    assert_refused("a.rkt", "#e1e-100001", limit);
    assert_refused("a.rkt", "#lang htdp/bsl\n1e99999999999999999999", limit);
}

SLOW_TEST(copies) {
    const char *list = format("(%s)", repeated("a ", 40000));
    assert_refused("a.rkt", format("%s%s%s", repeated("(a . ", 900), list, repeated(")", 900)),
                   "nested dotted tails");
    assert_refused("a.scm", format("%s%s", repeated("#0=", 900), list), "labels");
}

TEST(a_body_opener) {
    assert_read("a.rkt", format(AT_EXP "@f|%s{}%s|", repeated("<", 98), repeated(">", 98)));
    assert_refused("a.rkt", format(AT_EXP "@f|%s{", repeated("<", 99)), "100 characters");
}

/* If each searched the rest for a !#, this would outlast the time that a test has. */
SLOW_TEST(script_lines_are_searched_once) { assert_read("a.scm", repeated("#!/ x\n", 2000000)); }

/* The sanitizers need more address space than this leaves. */
SLOW_TEST(a_refusal_needs_little_memory) {
    const char *const cases[][2] = {
        {"truncate -s 100G a.rkt; sxmut count a.rkt", "a.rkt: larger than the limit of 16 MiB"},
        {"yes '(a)' | sxmut count -", "stdin: larger than the limit of 16 MiB"},
        {"yes '(' | head -c 16000000 | sxmut count -", "stdin:2001:1: nested deeper"},
        {"echo '#9999999(#9999999(x))' | sxmut count -", "stdin:1:10: counted vectors"},
        {"echo '#e1e9999999999' | sxmut count -", "stdin:1:1: bad number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result = shell("ulimit -v 2000000; %s", cases[i][0]);
        ck_assert_int_eq(result.status, 2);
        assert_contains(result.err, cases[i][1]);
    }
}
