/* The brief diff of the text report, and the code that the page and SARIF mark. */
#include "report/diff.h"

#include "report/marks.h"
#include "support/made_up.h"

static const char *brief_diff(const char *text, const char *mutator, size_t index) {
    results all = {0};
    buffer out = {0};
    add_file(&all, "a.rkt", text, mutator);
    put_diff(&out, &(sx_source){.text = text_of(text)},
             &all.files.items[0].mutants.items[index].record.edits, (diff_style){.is_brief = true});
    return buffer_text(&out).bytes;
}

TEST(a_deletion_shows_no_line_that_it_leaves_alone) {
    const char *text = "(cond [a 1]\n      [b 2]\n      [c 3])";
    ck_assert_str_eq(brief_diff(text, "clause-drop", 0), "-(cond [a 1]\n+(cond\n");
    ck_assert_str_eq(brief_diff(text, "clause-drop", 1), "-      [b 2]\n");
    ck_assert_str_eq(brief_diff(text, "clause-drop", 2), "-      [c 3])\n+      )\n");
}

TEST(lines_keep_their_nesting_where_tabs_and_spaces_mix) {
    ck_assert_str_eq(
        brief_diff("(define (f x)\n    (g 'é\tx\n  \tx))", "function-body-constant", 0),
        "-    (g 'é       x\n-        x))\n+    (void))\n");
}

TEST(a_long_removed_side_leaves_room_for_the_replacement) {
    const char *text = format("(define (f)\n (g\n%s))", output_of("seq 30"));
    ck_assert_str_eq(brief_diff(text, "function-body-constant", 0),
                     "- (g\n-1\n-2\n-3\n-4\n-5\n-6\n-7\n-8\n-9\n-... 22 more lines\n+ (void))\n");
}

TEST(a_mark_spans_the_whole_original_however_long_it_is) {
    const char *long_call = format("(g \"%0150d\"\n 'x)", 0);
    const char *text = format("(define (f x)\n (when %s\n  (+ %s ; why\n '%s) (not %s))\n %s)",
                              long_call, long_call, long_call, long_call, long_call);
    results all = {0};
    sx_mutators mutators;
    add_file(&all, "a.rkt", text, "default");
    const file_results *file = all.files.items;
    const marked_file *marked = file_to_mark(file);
    ck_assert(sx_mutators_parse("default", &mutators, &(sx_error){0}));
    sx_cursor *cursor =
        sx_mutants(sx_plan_new(mutators, SX_ALL_FORMS, SX_ANY_EXPRESSION), marked->source);
    splicer splicer = {.source = marked->source};
    size_t long_count = 0;
    for (sx_mutant mutant; sx_next(cursor, &mutant);) {
        splice_mutation(&splicer, mutant.mutation);
        sx_span span = marked_span(marked, &file->mutants.items[mutant.index].record);
        assert_text(text_between(text + span.start, text + span.end), string_of(splicer.original));
        long_count += splicer.original.length > 120;
    }
    ck_assert_uint_gt(long_count, 10);
}
