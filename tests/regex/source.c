/* The regex mutators on source text. */
#include "datum/node.h"
#include "regex/mutator.h"
#include "support/shell.h"

static sx_mutators mutators_in(const char *list) {
    sx_mutators mutators;
    sx_error error;
    require(sx_mutators_parse(list, &mutators, &error), "%s", error.message);
    return mutators;
}

static sx_cursor *cursor_over(const sx_source *source, const char *list) {
    return sx_mutants(sx_plan_new(mutators_in(list), SX_ALL_FORMS, SX_ANY_EXPRESSION), source);
}

/* The text of each mutant, with a line end after it. */
static const char *mutants_of(const char *text, sx_dialect dialect, const char *list) {
    sx_error error;
    const sx_source *source = sx_read_text("a", text_of(text), dialect, &error);
    require(source, "%s: %s", text, error.message);
    buffer out = {0};
    sx_cursor *cursor = cursor_over(source, list);
    for (sx_mutant mutant; sx_next(cursor, &mutant); put_byte(&out, '\n'))
        put_text(&out, sx_edited_text(source, mutant.mutation));
    return buffer_text(&out).bytes;
}

TEST(literals_and_calls_keep_their_kind_and_their_escapes) {
    static const char *const rows[][2] = {
        {"(f #rx\"\\x41\\\\d+\")", "(f #rx\"\\x41\\\\d\")\n"},
        {"(f #px\"\\\\d\")", "(f #px\"\\\\D\")\n"},
        {"(f #rx#\"\\377+\")", "(f #rx#\"\\377\")\n"},
        {"(f #px#\"a{2}\")", "(f #px#\"a\")\n"},
        {"(regexp \"a{2}λ*\")", "(regexp \"a{2}λ\")\n"},
        {"(pregexp \"a{2}\" handler)", "(pregexp \"a\" handler)\n"},
        {"(byte-regexp #\"^\\\\d\")", "(byte-regexp #\"\\\\d\")\n"},
        {"(byte-pregexp #\"\\\\d\")", "(byte-pregexp #\"\\\\D\")\n"},
        {"(regexp #\"a+\") (byte-regexp \"a+\") (regexp a+) (regexp) (f \"a+\")", ""},
        {"(regexp \"a+\" . rest) (regexp \"(a+\")", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ck_assert_str_eq(mutants_of(rows[i][0], SX_RACKET, "regex-1"), rows[i][1]);
}

TEST(an_edit_does_not_lengthen_the_escape_before_it) {
    const sx_node *mutant = sx_datum(mutants_of("(f #rx\"\\0*1\")", SX_RACKET, "regex-1"));
    ck_assert(sx_equal(mutant, sx_datum("(f #rx\"\\0001\")")));
}

TEST(schemes_patterns_are_left_alone) {
    ck_assert_str_eq(mutants_of("(regexp \"a+\")", SX_SCHEME, "regex"), "");
    ck_assert_str_eq(mutants_of("(regexp \"a+\")", SX_GUILE, "regex"), "");
}

TEST(the_set_follows_the_table_and_each_example_has_mutants) {
    sx_mutators set = mutators_in("regex");
    ck_assert_uint_eq(set.count, regex_mutator_count);
    for (size_t i = 0; i < set.count; i++) {
        ck_assert_str_eq(set.items[i]->name, regex_mutators[i].name);
        const char *form = format("(f %s)", set.items[i]->example);
        ck_assert_str_ne(mutants_of(form, SX_RACKET, set.items[i]->name), "");
    }
    ck_assert_uint_eq(mutators_in("regex,-regex-1,-regex-3").count, 0);
    ck_assert_uint_eq(mutators_in("regex-2,-regex-3").count, 0);
    ck_assert_uint_eq(mutators_in("regex-1,-default").count, 0);
}

/* Reading a literal compiles it, so the judge is given the edited text of each. */
static size_t put_mutated_literals(buffer *out, const sx_source *source) {
    size_t count = 0;
    sx_cursor *cursor = cursor_over(source, "regex");
    for (sx_mutant mutant; sx_next(cursor, &mutant); count++) {
        const sx_node *literal = mutant.mutation.node;
        const char *text = sx_source_text(source).bytes;
        size_t edit_count, at = literal->start;
        const sx_edit *edits = sx_edits(source, mutant.mutation, &edit_count);
        put_format(out, "(%s ",
                   sx_is(literal, SX_REGEXP) ? "values"
                                             : string_of(sx_text_of(sx_item(literal->parent, 0))));
        for (size_t i = 0; i < edit_count; at = edits[i++].end) {
            put_text(out, text_between(text + at, text + edits[i].start));
            put_text(out, edits[i].text);
        }
        put_text(out, text_between(text + at, text + literal->end));
        put_string(out, "\n)\n");
    }
    return count;
}

TEST(every_mutant_of_rackets_own_sources_compiles) {
    char *paths = (char *)output_of("racket -l racket/base -l setup/dirs -e '(for-each displayln "
                                    "(list (find-collects-dir) (find-pkgs-dir)))' |"
                                    "xargs -d '\\n' grep -rlE --include='*.rkt' '#[rp]x|regexp '");
    buffer literals = {0};
    size_t count = 0;
    for (const char *path; (path = strtok_r(paths, "\n", &paths));) {
        sx_error error;
        const sx_source *source = sx_read_file(path, SX_DETECT, &error);
        count += source ? put_mutated_literals(&literals, source) : 0;
    }
    ck_assert_uint_gt(count, 1000);
    write_scratch_bytes("literals", buffer_text(&literals));
    ck_assert_str_eq(output_of("racket \"$ROOT\"/tests/judges/compile-literals.rkt <literals"),
                     format("%zu compiled\n", count));
}
