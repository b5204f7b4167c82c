/* Which verdicts an edit calls into question. No tests are run here. */
#include "run/cache_key.h"
#include "racket/racket.h"
#include "run/stages.h"
#include "support/mutants.h"
#include "support/shell.h"

static bool do_nothing(project *project, sx_error *error) {
    (void)project;
    (void)error;
    return true;
}

/* The mutants of project/lib.rkt, with their cache keys. */
static mutant_list mutants_now(void) {
    const char *scratch = output_of("printf %%s \"$(mktemp -d \"$(pwd -P)/XXXX\")\"");
    const char *root = format("%s/project", folder_of(scratch)), *path = path_in(root, "lib.rkt");
    chosen_mutants chosen = select_mutants(
        root, &(choice){find_sources(&path, 1), .plan = plan_with("comparison-op-swap")});
    snapshot *snapshot =
        take_snapshot(root, scratch, chosen.sources, (isolation){0}, &(sx_error){0});
    project *project = read_project(snapshot, (source_files){0});
    PUSH(project->collections, (collection){"own", root});
    language uninstrumented = racket_language;
    uninstrumented.instrument = do_nothing;
    test_choice choice = {.languages = (const language *[]){&uninstrumented, NULL}};
    PUSH(choice.paths, "");
    test_suite tests;
    ck_assert(find_tests(project, &choice, chosen.sources, &tests, &(run_error){0}));
    return reuse_verdicts(NULL, NULL, project, &tests, &(trial_options){0}, chosen.mutants)
        .untested;
}

/* The forms, each with one `<`, whose mutants are to be judged again after the command. */
static const char *redone_after(const char *command) {
    mutant_list before = mutants_now();
    output_of("cd project; %s", command);
    mutant_list after = mutants_now();
    ck_assert_uint_eq(before.count, after.count);
    buffer forms = {0};
    for (size_t i = 0; i < after.count; i += 2)
        if (!has_same_inputs(before.items[i].cache_key, after.items[i].cache_key))
            put_format(&forms, "%s%s", forms.length > 0 ? " " : "",
                       string_of(after.items[i].result->record.form));
    return buffer_text(&forms).bytes;
}

/* f calls g, and h stands alone. */
static void write_project(const char *more, const char *tests) {
    write_scratch("project/lib.rkt", format("#lang racket\n(provide (all-defined-out))\n"
                                            "(define (f x) (< (g x) 10))\n"
                                            "(define (g x) (if (< x 20) 21 22))\n"
                                            "(define (h x) (< x 30))\n%s\n",
                                            more));
    write_scratch(
        "project/test.rkt",
        format("#lang racket\n(require rackunit rackunit/text-ui \"lib.rkt\")\n%s\n", tests));
}

#define TESTS "(check-false (f 40))\n(check-false (h 50))"
#define assert_redone(command, forms) ck_assert_str_eq(redone_after(command), forms)

TEST(an_edit_concerns_callers_and_callees) {
    write_project("", TESTS);
    assert_redone("true", "");
    assert_redone("sed -i s/30/31/ lib.rkt", "h");
    assert_redone("sed -i s/10/11/ lib.rkt", "f g");
    assert_redone("sed -i s/22/23/ lib.rkt", "f g");
    assert_redone("sed -i '2a ; a comment' lib.rkt test.rkt", "");
}

TEST(a_test_concerns_what_it_may_call) {
    write_project("(define (unused) 60)", TESTS);
    assert_redone("sed -i s/50/51/ test.rkt", "h");
    assert_redone("echo '(check-eq? (g 20) 22)' >>test.rkt", "g");
    assert_redone("sed -i /40/d test.rkt", "f g");
    assert_redone("sed -i s/60/61/ lib.rkt", "");
    assert_redone("echo '(check-eq? (f 1) (h 99))' >>test.rkt", "f g h");
}

TEST(a_new_definition_may_shadow_a_library) {
    write_project("", "(check-false (h (add1 50)))");
    assert_redone("echo '(define (add1 x) 30)' >>lib.rkt", "h");
}

TEST(state_joins_those_who_share_it) {
    const char *states[] = {"(define n 0) (define (put! x) (set! n x)) (define (get) n)",
                            "(define b (box 0)) (define (put! x) (set-box! b x)) (define c b)"
                            "(define (get) (unbox c))"};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        write_project(states[i], "(put! 70)\n(check-false (h (get)))");
        assert_redone("sed -i s/70/71/ test.rkt", "h");
        write_project(states[i], "(put! (h 1))\n(check-not-eq? (get) 70)");
        assert_redone("sed -i s/70/71/ test.rkt", "h");
    }
}

TEST(the_cases_of_a_suite_are_separate_but_need_it_to_run) {
    write_project("", "(define inner (test-suite \"inner\" " TESTS "))\n"
                      "(define outer (test-suite \"outer\"\ninner\n))\n(run-tests outer)");
    assert_redone("sed -i s/50/51/ test.rkt", "h");
    assert_redone("sed -i /^inner/d test.rkt", "f g h");
    assert_redone("sed -i /run-tests/d test.rkt", "f g h");
}

TEST(the_order_of_forms_counts) {
    write_project("(define limit 1)\n(struct point (x))", "(check-false (h limit))");
    assert_redone("sed -i '/limit/{h;d}; /struct/G' lib.rkt", "h");
}

TEST(whole_files_count_where_names_do_not_tell) {
    const char *obstacles[] = {"(define-syntax-rule (m) 1)",   "(require (prefix-in a: racket))",
                               "(provide (rename-out [h k]))", "(random-seed 1)",
                               "(current-directory)",          "(require math)",
                               "(require (only-in))",          "(struct s () #:guard (λ (n) n))"};
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
        write_project(obstacles[i], TESTS);
        assert_redone("sed -i s/30/31/ lib.rkt", "f g h");
    }
}

TEST(only_the_files_that_its_tests_may_load_count) {
    write_project("(define-syntax-rule (m) 1)", TESTS);
    write_scratch("project/other.rkt", "#lang racket\n1\n");
    write_scratch("project/other-test.rkt", "#lang racket\n(require own/other)\n");
    assert_redone("echo 2 | tee -a other.rkt other-test.rkt", "");
    assert_redone("echo '(require own/lib)' >>other-test.rkt", "f g h");
    assert_redone("echo 3 >>other.rkt", "f g h");
    output_of("echo '#lang racket' >project/other-test.rkt; echo '(eval 1)' >>project/test.rkt");
    assert_redone("echo 4 >>other.rkt", "f g h");
}
