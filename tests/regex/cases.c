/* The listed mutants of listed patterns, and the messages for invalid ones. */
#include <jansson.h>

#include "regex/mutator.h"
#include "support/shell.h"

static regex pattern_in(const char *syntax, const char *text) {
    regex pattern = {.text = text_of(text)};
    while (pattern.syntax < REGEX_PCRE && strcmp(regex_syntaxes[pattern.syntax].name, syntax) != 0)
        pattern.syntax++;
    require(strcmp(regex_syntaxes[pattern.syntax].name, syntax) == 0, "no syntax %s", syntax);
    return pattern;
}

static json_t *mutants_by_name(regex pattern) {
    json_t *by_name = json_object();
    for (size_t i = 0; i < regex_mutator_count; i++) {
        regex_mutants mutants = regex_mutate(&regex_mutators[i], pattern);
        json_t *texts = json_array();
        for (size_t k = 0; k < mutants.count; k++)
            json_array_append_new(texts, json_string(mutants.items[k].bytes));
        if (mutants.count > 0)
            json_object_set_new(by_name, regex_mutators[i].name, texts);
    }
    return by_name;
}

TEST(every_case_has_its_listed_mutants) {
    char *rest = string_of(read_whole("tests/cases/regex.jsonl"));
    size_t count = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line; count++) {
        const char *syntax, *text;
        json_t *wanted;
        ck_assert_int_eq(json_unpack(json_loads(line, 0, NULL), "{s:s, s:s, s:o}", "syntax",
                                     &syntax, "pattern", &text, "mutants", &wanted),
                         0);
        regex_problem problem = {0};
        require(regex_is_valid(pattern_in(syntax, text), &problem), "%s: %s", line,
                problem.message);
        json_t *got = mutants_by_name(pattern_in(syntax, text));
        require(json_equal(got, wanted), "%s\ngot %s", line, json_dumps(got, 0));
    }
    ck_assert_uint_gt(count, 200);
}

static void assert_refused(regex pattern, size_t offset, const char *message) {
    regex_problem problem;
    require(!regex_is_valid(pattern, &problem), "%s is valid", pattern.text.bytes);
    require(problem.offset == offset && strstr(problem.message, message), "%s: at %zu: %s",
            pattern.text.bytes, problem.offset, problem.message);
    ck_assert_uint_eq(json_object_size(mutants_by_name(pattern)), 0);
}

TEST(an_invalid_pattern_has_a_message_a_place_and_no_mutants) {
    static const struct {
        const char *syntax, *text;
        size_t offset;
        const char *message;
    } rows[] = {
        {"rx", "a(b+", 1, "`(` is never closed"},
        {"rx", "a+)", 2, "closes nothing"},
        {"rx", "λ[]", 2, "`[` is never closed"},
        {"rx", "a|*", 2, "nothing to repeat"},
        {"rx", "a*+", 2, "nothing to repeat"},
        {"rx", "[xz-a]", 2, "reversed"},
        {"rx", "[a-c-e]", 4, "makes no range"},
        {"rx", "(a*)+", 4, "can be empty"},
        {"rx", "a(?<=b+)", 1, "bounded length"},
        {"rx", "(a)(?(1)b|)", 10, "last branch"},
        {"rx", "(a)(?(1)b|c|d)", 11, "two branches"},
        {"rx", "(?(x)a)", 0, "number or a lookaround"},
        {"rx", "(?(?:a)b)", 2, "expected a lookaround"},
        {"rx", "a|(?m:)(?:)", 2, "only empty groups"},
        {"rx", "(?i)a", 0, "unknown kind of group"},
        {"px", "a{1", 1, "expected a count"},
        {"px", "a}", 1, "needs a backslash"},
        {"px", "a\\n", 1, "no meaning"},
        {"px", "[\\b]", 1, "no meaning in a class"},
        {"px", "[a-\\d]", 1, "one character"},
        {"px", "\\p{Alpha}", 0, "general category"},
        {"px", "\\pL", 0, "in braces"},
        {"px", "(a)\\2", 3, "no such group"},
        {"px", "(a*)\\1+", 4, "repeated reference"},
        {"pcre", "a\\", 1, "ends with a backslash"},
        {"pcre", "a{3,2}", 1, "reversed"},
        {"pcre", "a{65536}", 1, "over 65535"},
        {"pcre", "a{1, 2}", 1, "spaces"},
        {"pcre", "^?", 1, "cannot be repeated"},
        {"pcre", "(?i)+", 4, "cannot be repeated"},
        {"pcre", "[\\1]", 1, "no meaning in a class"},
        {"pcre", "[\\d-x]", 3, "makes no range"},
        {"pcre", "[\\x42-\\cA]", 1, "reversed"},
        {"pcre", "[:alpha:]", 0, "inside a class"},
        {"pcre", "[[:foo:]]", 1, "unknown POSIX class"},
        {"pcre", "[[=a=]]", 1, "unknown POSIX class"},
        {"pcre", "(a)(?(0)b)", 3, "no such group"},
        {"pcre", "(?<n>a)\\k<m>", 7, "no such group"},
        {"pcre", "(?<n>a)(?P<n>b)", 7, "taken"},
        {"pcre", "(?<1>a)", 0, "group's name"},
        {"pcre", "(?i-s-m:a)", 0, "unknown kind of group"},
        {"pcre", "\\x{110000}", 0, "hexadecimal"},
        {"pcre", "\\cλ", 0, "printable"},
        {"pcre", "\\Q\\E", 0, "some text"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_refused(pattern_in(rows[i].syntax, rows[i].text), rows[i].offset, rows[i].message);
}

static const char *repeated(const char *part, size_t times) {
    buffer out = {0};
    while (times-- > 0)
        put_string(&out, part);
    return buffer_text(&out).bytes;
}

static size_t count_of(const char *mutator, regex pattern) {
    return regex_mutate(regex_mutator_named(mutator), pattern).count;
}

TEST(the_size_is_limited) {
    const char *longest = repeated("a+", REGEX_MAX_BYTES / 2);
    ck_assert_uint_eq(count_of("regex-quantifier-removal", pattern_in("px", longest)),
                      REGEX_MAX_BYTES / 2);
    assert_refused(pattern_in("px", format("%sa", longest)), 0,
                   format("longer than %d bytes", REGEX_MAX_BYTES));
    assert_refused(pattern_in("px", repeated("\\1", REGEX_MAX_BYTES / 2)), 0, "no such group");
}

TEST(the_nesting_is_limited) {
    const char *deepest =
        format("%sa%s", repeated("(", REGEX_MAX_DEPTH), repeated(")", REGEX_MAX_DEPTH));
    ck_assert_uint_eq(count_of("regex-group-to-non-capturing", pattern_in("rx", deepest)),
                      REGEX_MAX_DEPTH);
    assert_refused(pattern_in("rx", format("(%s)", deepest)), REGEX_MAX_DEPTH,
                   format("more than %d deep", REGEX_MAX_DEPTH));
}

TEST(a_byte_pattern_has_a_member_for_each_byte) {
    regex pattern = pattern_in("rx", "[aλ]");
    ck_assert_uint_eq(count_of("regex-char-class-child-removal", pattern), 2);
    pattern.is_bytes = true;
    ck_assert_uint_eq(count_of("regex-char-class-child-removal", pattern), 3);
}
