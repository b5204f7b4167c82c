/* Which verdicts an edit calls into question. No tests are run here: the traces are made up. */
#include "racket/racket.h"
#include "racket/units.h"
#include "run/cache_key.h"
#include "run/check_lines.h"
#include "run/stages.h"
#include "support/mutants.h"
#include "support/shell.h"

static bool do_nothing(project *project, sx_error *error) {
    (void)project;
    (void)error;
    return true;
}

/* The project as a run finds it. The mutant at hand is the first of lib.rkt. */
typedef struct {
    project *project;
    run_setting *setting;
    basis_book *bases;
    mutant *mutant;
    uint64_t key;
} state;

static state state_now(void) {
    const char *scratch = output_of("printf %%s \"$(mktemp -d \"$(pwd -P)/XXXX\")\"");
    const char *root = format("%s/project", folder_of(scratch)), *path = path_in(root, "lib.rkt");
    source_files found = find_sources(&path, 1);
    keep_source(found.items, SX_DETECT);
    chosen_mutants chosen = select_mutants(
        root, &(choice){found, .plan = plan_with("comparison-op-swap")}, (retest){0});
    snapshot *snapshot =
        take_snapshot(root, scratch, chosen.sources, (isolation){0}, &(sx_error){0});
    state now = {read_project(snapshot, found), NEW(run_setting), .mutant = chosen.mutants.items};
    language *uninstrumented = NEW(language);
    *uninstrumented = racket_language;
    uninstrumented->instrument = do_nothing;
    test_choice choice = {.languages = (const language *[]){uninstrumented, NULL}};
    PUSH(choice.paths, "");
    *now.setting = (run_setting){snapshot, .mutants = chosen.mutants,
                                 .out = path_in(folder_of(scratch), "out")};
    outline_files(now.project, &choice);
    now.key = key_of_run(now.project, &choice, &now.setting->options, &chosen);
    ck_assert(
        find_tests(now.project, &choice, chosen.sources, &now.setting->tests, &(run_error){0}));
    now.setting->dependencies =
        start_dependencies(now.project, keyed_files(&now.setting->tests, chosen.sources));
    now.bases = open_bases(now.setting);
    return now;
}

/* A unit did not run if its form holds the number 0, or if it is in another file's `test`. */
static const char *idle_units(const project_file *file, bool is_tested) {
    const module_units *module = units_of(file);
    buffer idle = {0};
    for (size_t i = 0; i < module->units.count; i++) {
        const sx_node *node = module->units.items[i].node;
        bool is_group = start_of_group(node) || sx_is_form(node, "run-tests");
        put_byte(&idle, (!is_group && text_contains(text_at(file->source, node), " 0")) ||
                                (!is_tested && sx_is_form(form_of(node), "module+"))
                            ? '1'
                            : '0');
    }
    return format("(#\"%s\" . \"%s\")", file->path, buffer_text(&idle).bytes);
}

/* Each test file that ran has loaded itself and lib.rkt. */
static verdict verdict_of(state now, mutant_status status, const char *ran) {
    verdict made = {status, .runner = schemata_runner.name};
    for (sx_text word; next_word(&ran, &word);) {
        const char *test = string_of(word);
        bool is_lib = strcmp(test, "lib.rkt") == 0;
        PUSH(made.ran, test);
        PUSH(made.traces,
             (trace){test,
                     format("(%s %s)", idle_units(file_at(now.project, test), true),
                            is_lib ? "" : idle_units(file_at(now.project, "lib.rkt"), false))});
    }
    return made;
}

static state with_unmutated(state now) {
    buffer all = {0};
    for (size_t i = 0; i < now.setting->tests.files.count; i++)
        put_format(&all, "%s ", now.setting->tests.files.items[i]);
    verdict unmutated = verdict_of(now, MUTANT_SURVIVED, buffer_text(&all).bytes);
    set_unmutated(now.bases, &unmutated);
    return now;
}

static verdict stored(state now, verdict made) {
    made.cache_key = basis_of(with_unmutated(now).bases, now.mutant, &made);
    return made;
}

/* Gives "holds", or else the test files that still pass. The edit is then undone. */
static const char *after(const verdict *earlier, const char *edit) {
    output_of("cp -r project kept; cd project; %s", edit);
    state now = state_now();
    output_of("rm -r project; mv kept project");
    buffer passed = {0};
    if (verdict_holds(now.bases, now.mutant, earlier))
        return "holds";
    for (size_t i = 0; i < now.mutant->passed.count; i++)
        put_format(&passed, "%s%s", i > 0 ? " " : "", now.mutant->passed.items[i]);
    return buffer_text(&passed).bytes;
}

#define assert_holds(verdict, edit) ck_assert_str_eq(after(&(verdict), edit), "holds")
#define assert_void(verdict, edit) ck_assert_str_eq(after(&(verdict), edit), "")

/* The mutant is in f, which calls g. */
static state project_with(const char *more, const char *tests) {
    write_scratch("project/lib.rkt", format("#lang racket\n(provide f g idle)\n"
                                            "(define (f x) (< (g x) (add1 11)))\n"
                                            "(define (g x) (* x 22))\n"
                                            "(define (idle x) (+ x 0 33))\n%s\n",
                                            more));
    write_scratch("project/a-test.rkt",
                  format("#lang racket\n(require rackunit \"lib.rkt\")\n%s\n", tests));
    write_scratch("project/b-test.rkt",
                  "#lang racket\n(require rackunit \"lib.rkt\")\n(check-true (f 99))\n");
    return state_now();
}

#define TESTS "(check-true (f 44))\n(check-true (f 55))\n(check-true (f 0 66))"

static verdict kill_in(const char *more, const char *tests) {
    state now = project_with(more, tests);
    return stored(now, verdict_of(now, MUTANT_KILLED, "a-test.rkt"));
}

TEST(a_kill_depends_on_what_ran_up_to_its_failure) {
    verdict kill = kill_in("(module+ test (f 77))", TESTS);
    assert_holds(kill, "sed -i -e '1a ; a' -e 's/ (/\\n  (/' *.rkt");
    assert_holds(kill, "sed -i 's/33/3/; s/66/6/; s/77/7/; s/99/9/' *.rkt");
    assert_holds(kill, "echo '(define n 8) (check-true (f n))' | tee -a a-test.rkt >>b-test.rkt");
    assert_holds(kill, "echo '(module+ test (f 8)) (provide h) (define (h) 8)' >>lib.rkt");
    assert_holds(kill, "cp b-test.rkt c-test.rkt; echo '#lang scribble/manual' >manual.scrbl");
    assert_void(kill, "sed -i s/22/2/ lib.rkt");
    assert_void(kill, "sed -i s/44/4/ a-test.rkt");
    assert_void(kill, "sed -i '/55/i (check-true (f 8))' a-test.rkt");
    assert_void(kill, "rm a-test.rkt");
}

TEST(a_kill_depends_on_all_that_gives_its_code_meaning) {
    verdict kill = kill_in("(define size 77)\n(define-syntax-rule (m) 88)", TESTS);
    assert_void(kill, "echo '(define (add1 x) (- x 0))' >>lib.rkt");
    assert_void(kill, "echo '(define (#%app . x) (- x 0))' >>lib.rkt");
    assert_void(kill, "echo '(require racket/list)' >>lib.rkt");
    assert_void(kill, "echo '(g 8)' >>lib.rkt");
    assert_void(kill, "sed -i s/77/7/ lib.rkt");
    assert_void(kill, "sed -i s/88/8/ lib.rkt");
    assert_void(kill, "sed -i '/(g x) (\\*/{h;d}; /77/G' lib.rkt");
    assert_void(kill, "sed -i 's/(+ x 0/(local-require racket\\/list) &/' lib.rkt");
    assert_void(kill, "sed -i '1s/racket/racket\\/base/' lib.rkt");
}

TEST(a_function_that_is_no_unit_counts_where_it_is_mentioned) {
    const char *more = "(provide h) (define/match (h x) [(_) (k)]) (define/match (k) [() 77])\n"
                       "(define/match (unused) [() 88])";
    verdict kill = kill_in(more, "(check-true (f (h 1)))");
    assert_void(kill, "sed -i s/77/7/ lib.rkt");
    assert_holds(kill, "sed -i s/88/8/ lib.rkt");
    kill = kill_in(more, "(check-true (f (eval (string->symbol \"unused\"))))");
    assert_void(kill, "sed -i s/88/8/ lib.rkt");
}

TEST(a_macro_with_state_makes_idle_code_count) {
    verdict kill =
        kill_in("(begin-for-syntax (define n 1)) (define-syntax (m _) (set! n 2) #'1)", TESTS);
    assert_void(kill, "sed -i s/33/3/ lib.rkt");
}

TEST(a_name_in_a_pattern_or_a_template_is_no_state) {
    static const char *const macros[] = {
        "(define-syntax (m _) #'(set! n 2))", "(define-syntax (m _) (template (set! n 2)))",
        "(define-syntax (bump! _) #'1)", "(define-syntax (m s) (with-syntax ([put! s]) #'put!))",
        "(define-syntax m (syntax-parser [(_ ~! a) #:with put! #'a #'put!]))"};
    for (size_t i = 0; i < COUNT_OF(macros); i++) {
        verdict kill = kill_in(macros[i], TESTS);
        assert_holds(kill, "sed -i s/33/3/ lib.rkt");
    }
}

TEST(a_group_of_checks_counts_up_to_the_failure_or_to_its_end) {
    verdict kill = kill_in("", "(define first (test-suite \"first\"\n(check-true (f 44))\n))\n"
                               "(run-tests first)\n(run-tests (test-suite \"second\"\n"
                               "(test-case \"one\"\n(check-true (f 55))\n)\n))");
    assert_void(kill, "sed -i '/44/a (check-true (f 8))' a-test.rkt");
    assert_void(kill, "sed -i '/one/i (check-true (f 8))' a-test.rkt");
    assert_holds(kill, "sed -i '/55/a (check-true (f 8))' a-test.rkt");
    assert_holds(kill, "sed -i '/^)$/a (test-case \"two\" (f 8))' a-test.rkt");
}

TEST(a_let_is_a_group_of_checks) {
    verdict kill = kill_in("", "(let ([n 44])\n(check-true (f n))\n)");
    assert_holds(kill, "sed -i '/f n/a (check-true (f 8))' a-test.rkt");
    assert_void(kill, "sed -i '/f n/a (define-syntax-rule (f x) 8)' a-test.rkt");
    assert_void(kill, "sed -i s/44/4/ a-test.rkt");
}

TEST(a_check_expect_runs_after_the_forms_that_follow_it) {
    verdict kill = kill_in("", "(check-expect (f 44) #t)");
    assert_holds(kill, "echo '(check-expect (f 8) #t)' >>a-test.rkt");
    assert_void(kill, "echo '(g 8)' >>a-test.rkt");
}

TEST(an_included_file_counts_as_a_whole) {
    write_scratch("project/part.rktl", "(define (h) (+ 0 77))");
    verdict kill = kill_in("(include \"part.rktl\")", TESTS);
    assert_void(kill, "sed -i s/77/7/ part.rktl");
}

TEST(without_a_trace_all_that_may_run_counts) {
    state now = project_with("", TESTS);
    verdict timeout = verdict_of(now, MUTANT_TIMEOUT, "a-test.rkt");
    timeout.traces.count = 0;
    timeout = stored(now, timeout);
    assert_void(timeout, "sed -i s/33/3/ lib.rkt");
    assert_holds(timeout, "echo '(check-true (f 8))' | tee -a a-test.rkt >>b-test.rkt");
    verdict cold = stored(now, (verdict){MUTANT_KILLED, .runner = test_file_runner.name});
    assert_void(cold, "sed -i s/99/9/ b-test.rkt");
    assert_holds(cold, "sed -i '1a ; a' *.rkt");
}

TEST(test_files_that_share_files_count_together) {
    state now = project_with("", TESTS);
    verdict kill = verdict_of(now, MUTANT_KILLED, "a-test.rkt b-test.rkt");
    verdict alone = stored(now, kill);
    kill.ran_in_order = true;
    kill = stored(now, kill);
    assert_holds(alone, "sed -i s/44/4/ a-test.rkt");
    assert_void(kill, "sed -i s/44/4/ a-test.rkt");
    assert_void(kill, "cp a-test.rkt 0-test.rkt");
    set_unmutated(now.bases, &kill);
    ck_assert(verdict_holds(now.bases, now.mutant, &kill));
    ck_assert(!verdict_holds(now.bases, now.mutant, &alone));
}

TEST(a_survivor_meets_only_the_test_files_that_changed) {
    state now = project_with("", "(check-true (f 44))");
    verdict survivor = stored(now, verdict_of(now, MUTANT_SURVIVED, "a-test.rkt"));
    assert_holds(survivor, "sed -i 's/33/3/; 1a ; a' *.rkt");
    assert_void(survivor, "sed -i s/22/2/ lib.rkt");
    ck_assert_str_eq(after(&survivor, "echo '(check-true #t)' >>a-test.rkt"), "b-test.rkt");
    ck_assert_str_eq(after(&survivor, "sed -i s/99/9/ b-test.rkt"), "a-test.rkt");
    ck_assert_str_eq(after(&survivor, "cp a-test.rkt c-test.rkt"), "a-test.rkt b-test.rkt");
    ck_assert_str_eq(after(&survivor, "rm a-test.rkt"), "b-test.rkt");
}

TEST(a_skipped_test_file_keeps_its_part_of_the_verdict) {
    test_identity check = {"a-test.rkt", "a-test.rkt:3"};
    state now = project_with("", "(check-true (f 44))");
    verdict survivor = verdict_of(now, MUTANT_SURVIVED, "");
    PUSH(survivor.ran, check.file);
    PUSH(survivor.traces, (trace){check.file, "((#\"a-test.rkt\" . \"\") (#\"lib.rkt\" . \"\"))"});
    survivor.value = VALUE_DIFFERS;
    survivor.log = text_of("earlier");
    PUSH(survivor.differs_in, check);
    PUSH(survivor.inputs, format("f%s/data", now.project->root));
    survivor = stored(now, survivor);
    output_of("sed -i s/99/9/ project/b-test.rkt");
    now = with_unmutated(state_now());
    ck_assert(!verdict_holds(now.bases, now.mutant, &survivor));
    verdict skipped = verdict_of(now, MUTANT_SURVIVED, ""),
            tried = verdict_of(now, MUTANT_SURVIVED, "b-test.rkt");
    PUSH(skipped.reached_by, check);
    ck_assert(!carry_over(now.bases, now.mutant, &tried));
    ck_assert(carry_over(now.bases, now.mutant, &skipped));
    ck_assert(skipped.value == VALUE_DIFFERS && has_test(skipped.differs_in, check));
    ck_assert_str_eq(skipped.log.bytes, "earlier");
    skipped = stored(now, skipped);
    assert_holds(skipped, "true");
    assert_void(skipped, "touch data");
    ck_assert_str_eq(after(&skipped, "sed -i s/33/3/ lib.rkt"), "b-test.rkt");
}

TEST(a_compile_error_depends_on_no_check) {
    state now = project_with("(define-syntax-rule (m) 88)", TESTS);
    verdict error = stored(now, verdict_of(now, MUTANT_COMPILE_ERROR, ""));
    assert_holds(error, "sed -i s/44/4/ a-test.rkt");
    assert_void(error, "sed -i s/88/8/ lib.rkt");
    assert_void(error, "sed -i 's/(g x) (\\*/(g x y) (*/' lib.rkt");
    assert_void(error, "sed -i 's/ \"lib.rkt\"//' *-test.rkt");
}

static bool notices(const char *more, const char *tests, const char *edit) {
    uint64_t before = project_with(more, tests).key;
    output_of("cd project; %s", edit);
    return state_now().key != before;
}

TEST(layout_counts_only_where_the_tests_can_see_it) {
    const char *macro =
        "(define-syntax (here s) #`#,(syntax-line s)) (define-syntax-rule (at) (here))";
    const char *comment = "sed -i '1a ; a' a-test.rkt",
               *brackets = "sed -i 's/(f 44)/[f 44]/' a-test.rkt";
    ck_assert(!notices(macro, TESTS, comment));
    ck_assert(notices(macro, "(check-eq? (at) 3)", comment));
    ck_assert(notices("", "(check-exn #rx\"lib.rkt:3\" f)", "sed -i '1a ; a' lib.rkt"));
    ck_assert(notices("", "(check-eq? (object-name f) 'f)", comment));
    ck_assert(!notices("", TESTS, brackets));
    ck_assert(notices("'paren-shape", TESTS, brackets));
    ck_assert(!notices("'paren-shape", TESTS, comment));
}

TEST(a_check_is_found_again_unless_its_line_holds_others) {
    check_finder before = find_checks_in(
        project_with("", "(let () (check 1))\n(check 1)\n(check 2) (check 3)").project);
    output_of("sed -i -e '1a ; a' -e 's/) (check/)\\n(check/' project/a-test.rkt");
    check_finder now = find_checks_in(state_now().project);
    const char *names[] = {"a-test.rkt:5", "a-test.rkt:6", NULL};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_identity check = {"a-test.rkt", format("a-test.rkt:%zu", i + 3)};
        ck_assert_pstr_eq(now.name_at(now.context, before.anchor_of(before.context, check)),
                          names[i]);
    }
    ck_assert_uint_eq(now.anchor_of(now.context, (test_identity){"a-test.rkt", "a name"}), 0);
}
