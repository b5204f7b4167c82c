/* Which edits an accepted mutant's entry outlasts, and the file that holds it. */
#include <unistd.h>

#include "engine/plan.h"
#include "results/accepted.h"
#include "support/shell.h"

/* The mutants on lines that hold ;missed survive, and the others are killed. */
static results run_of(const char *text, const char *mutators) {
    sx_error error;
    sx_mutators list;
    const char *path = write_scratch("a.rkt", text);
    require(chdir(folder_of(path)) == 0 && sx_mutators_parse(mutators, &list, &error), "set-up");
    choice all = {find_sources((const char *[]){"a.rkt"}, 1),
                  .plan = sx_plan_new(list, 0, SX_ANY_EXPRESSION)};
    const sx_source *source = read_found(all.files.items, SX_DETECT, &error);
    require(source, "%s", error.message);
    file_results file = {"a.rkt", source->text, .dialect = SX_RACKET};
    recorder recorder = {.splicer.source = source};
    chooser *chooser = choose_in(&all, all.files.items, source);
    for (chosen next; next_chosen(chooser, &next);) {
        result made = untested_result(&recorder, &next, chosen_id(chooser));
        const char *rest = text + next.mutant.mutation.node->start;
        bool is_missed = text_contains((sx_text){rest, strcspn(rest, "\n")}, ";missed");
        made.status = is_missed ? MUTANT_SURVIVED : MUTANT_KILLED;
        PUSH(file.mutants, made);
    }
    results run = {0};
    PUSH(run.files, file);
    return run;
}

static accepted_list stored_and_read(accepted_list list) {
    sx_error error;
    require(write_accepted(ACCEPTED_NAME, list, &error) &&
                read_accepted(ACCEPTED_NAME, &list, &error),
            "%s", error.message);
    return list;
}

static accepted_list accept_all(results *run) {
    accepted_list list = {.header = "", .footer = ""};
    add_accepted(&list, missed_in(run->files.items, 0), NULL);
    return stored_and_read(list);
}

/* Gives "N new, N killed, N gone" for the second text, once the first one's survivors are accepted.
 */
static const char *after_edit(const char *mutators, const char *before, const char *after) {
    results first = run_of(before, mutators);
    accepted_list list = accept_all(&first);
    require(list.entries.count > 0, "nothing survives in %s", before);
    results second = run_of(after, mutators);
    size_t gone = 0;
    apply_accepted(list, &second);
    for (size_t i = 0; i < second.outdated.count; i++)
        gone += second.outdated.items[i].is_gone;
    return format("%zu new, %zu killed, %zu gone", (size_t)count_new(&second),
                  second.outdated.count - gone, gone);
}

#define HOLDS "0 new, 0 killed, 0 gone"
#define SIGNS "comparison-op-swap"
#define BOUND "(define (f n)\n (if (> n 9) ;missed\n (g n) n))"

TEST(layout_and_edits_elsewhere_in_the_function_keep_an_entry) {
    const char *edits[] = {"\xEF\xBB\xBF(define (f n)\r\n\t(if [> ;missed\r\nn #|a|# 9] (g n) n))",
                           "(define (f n m)\n (log n)\n (cond [(> n 9) ;missed\n (h n)] [else m]))",
                           "(define (f size)\n (if (> size 9) ;missed\n (g size) size))",
                           "(define (f n)\n (when (> n 0)\n (if (> n 9) ;missed\n 1 2)))",
                           "(define (f n)\n (log (> n 9))\n (if (> n 9) ;missed\n 1 2))"};
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        ck_assert_str_eq(after_edit(SIGNS, BOUND, edits[i]), HOLDS);
    ck_assert_str_eq(after_edit("integer-decrement", "(define (f a)\n (if a\n 7 ;missed\n (g a)))",
                                "(define (f a)\n (if a\n 7 ;missed\n (h (g a) a)))"),
                     HOLDS);
}

TEST(an_entry_accepts_no_other_mutant) {
    const char *edits[] = {"(define (f n)\n (if (> n 10) ;missed\n (g n) n))",
                           "(define (h n)\n (if (> n 9) ;missed\n (g n) n))"};
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        ck_assert_str_eq(after_edit(SIGNS, BOUND, edits[i]), "2 new, 0 killed, 2 gone");
    ck_assert_str_eq(after_edit(SIGNS, BOUND, "(define (f n)\n (if (> n 9) (> n 9) ;missed\n n))"),
                     "2 new, 0 killed, 0 gone");
    ck_assert_str_eq(after_edit(SIGNS, "(define (f n) (g (> n 9) ;missed\n (> n 9)))",
                                "(define (f n) (g (> n 9)\n (> n 9) ;missed\n))"),
                     "2 new, 2 killed, 0 gone");
}

TEST(names_and_clauses_may_change_but_operands_may_not) {
    const char *bound = "(define (f x lo hi) (list x hi\n (< x lo) ;missed\n))";
    ck_assert_str_eq(
        after_edit(SIGNS, bound, "(define (f v low hi) (list v hi\n (< v low) ;missed\n))"), HOLDS);
    ck_assert_str_eq(
        after_edit(SIGNS, bound, "(define (f x lo hi) (list x hi\n (< hi lo) ;missed\n))"),
        "2 new, 0 killed, 2 gone");
    ck_assert_str_eq(after_edit(SIGNS,
                                "(define (f m x) (case m ((a) (> x 0))\n ((b) (> x 0)) ;missed\n))",
                                "(define (f m x) (case m ((b) (> x 0)) ;missed\n ((a) (> x 0))))"),
                     HOLDS);
}

TEST(an_entry_that_a_merge_has_doubled_keeps_its_reason) {
    results run = run_of(BOUND, SIGNS);
    accepted_list list = accept_all(&run);
    accepted_entry again = list.entries.items[0];
    again.why = "because";
    PUSH(list.entries, again);
    list = apply_accepted(list, &run);
    ck_assert_uint_eq(list.entries.count, 2);
    ck_assert_str_eq(list.entries.items[0].why, "because");
}

TEST(a_change_that_adds_a_twin_leaves_the_entry_with_the_old_one) {
    results first = run_of(BOUND, SIGNS);
    accepted_list list = accept_all(&first);
    results second = run_of("(define (f n)\n (log (> n 9)) ;missed\n (if (> n 9) (g n) n))", SIGNS);
    second.is_of_change = true;
    second.files.items->mutants.count = 2;
    apply_accepted(list, &second);
    ck_assert_uint_eq(count_new(&second), 2);
}

TEST(every_mutant_of_the_corpus_gets_an_entry_of_its_own) {
    char *paths = (char *)output_of("ls \"$ROOT\"/corpus/*/*.rkt | grep -v test");
    size_t checked = 0;
    for (const char *path; *(path = strsep(&paths, "\n"));) {
        results run = run_of(read_whole(path).bytes, "default,idioms");
        file_results *file = run.files.items;
        uint64_t seed = 7;
        for (size_t i = 0; i < file->mutants.count; i++)
            file->mutants.items[i].status =
                random_below(&seed, 2) ? MUTANT_SURVIVED : MUTANT_KILLED;
        apply_accepted(accept_all(&run), &run);
        require(count_new(&run) + run.outdated.count == 0, "%s: %zu new, %zu outdated", path,
                (size_t)count_new(&run), run.outdated.count);
        checked += file->mutants.count;
    }
    ck_assert_uint_gt(checked, 500);
}

TEST(an_entry_follows_its_file_to_another_name) {
    results run = run_of(BOUND, SIGNS);
    accepted_list list = accept_all(&run);
    output_of("mkdir lib; mv a.rkt 'lib/b c.rkt'");
    list = apply_accepted(list, &(results){0});
    ck_assert_uint_eq(list.entries.count, 2);
    ck_assert_str_eq(list.entries.items[0].file, "lib/b c.rkt");
}

TEST(an_entry_stays_if_only_an_old_run_or_a_broken_source_lacks_its_code) {
    results old = run_of("(define (f n) n)", SIGNS), run = run_of(BOUND, SIGNS);
    accepted_list list = accept_all(&run);
    ck_assert_uint_eq(apply_accepted(list, &old).entries.count, 2);
    write_scratch("a.rkt", "(define (f");
    ck_assert_uint_eq(apply_accepted(list, &(results){0}).entries.count, 2);
}

#define ENTRY(name) "(accepted \"a.rkt\" \"" name "\" m (from 1) (to)"

TEST(comments_and_reasons_outlast_a_rewriting) {
    accepted_list list;
    const char *path = write_scratch(
        ACCEPTED_NAME, ";; mine\r\n(version 1)\r\n; on z\r\n" ENTRY("z") ") ; beside\r\n\r\n" ENTRY(
                           "a") "\r\n  (why \"\\\"x\\\"\\n\"))\r\n; last");
    require(chdir(folder_of(path)) == 0 && read_accepted(path, &list, &(sx_error){0}), "unread");
    stored_and_read(list);
    assert_text(read_whole(path),
                ";; mine\n(version 1)\n" ENTRY("a") " (why \"\\\"x\\\"\\n\"))\n"
                                                    "; on z\n" ENTRY("z") ") ; beside\n; last\n");
    ck_assert_str_eq(output_of("racket -e '(length (file->list \"" ACCEPTED_NAME "\"))'"), "3\n");
}

TEST(a_bad_file_is_refused_with_its_place_before_anything_runs) {
    const char *cases[][2] = {{"(version 2)", ":1:1: this version needs a newer"},
                              {ENTRY("a") ")", ":1:1: expected (version 1)"},
                              {"(version 1)\n<<<<<<< HEAD", ":2:1: a merge conflict"},
                              {"(version 1)\n(accepted 1)", ":2:1: expected (accepted"},
                              {"(version 1)\n" ENTRY("a") " (nth 3 2))", ":2:39: expected (from"},
                              {"(version 1)\n" ENTRY("a"), ":2:1: this `(` is never closed"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_scratch(ACCEPTED_NAME, cases[i][0]);
        outcome refused = shell("sxmut run");
        ck_assert_int_eq(refused.status, 2);
        assert_contains(refused.err, format(ACCEPTED_NAME "%s", cases[i][1]));
    }
}
