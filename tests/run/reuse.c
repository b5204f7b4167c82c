/* A second run on the same output folder. */
#include "support/runs.h"

#define STRONGER "(when (less? 1 1) (error \"a tie\"))"

static const char *fingerprint(void) {
    return output_of(
        "cd p; find . -path ./sxmut.out -prune -o -type f -printf '%%p %%s %%m %%T@\\n' | grep .");
}

/* While the gate is empty, the second mutant's test leaves its process id there and waits. */
static void write_project_with_gate(void) {
    write_guile_project("p/");
    write_scratch("p/check", "if grep -q '(> ' less.scm && [ ! -s ../gate ]; then\n"
                             "  echo $$ >../gate; exec sleep 1000\nfi\n"
                             "guile --no-auto-compile -L . test.scm\n");
}

#define GATED RUN "--allow-write ../gate --timeout 1000 -- sh check"
#define START_GATED                                                                                \
    ": >gate; mkdir -p tmp; export TMPDIR=$PWD/tmp; cd p; " GATED                                  \
    "& run=$!;" AWAIT("[ -s ../gate ]")

TEST(a_signal_loses_nothing_and_leaves_nothing) {
    const struct {
        const char *name;
        int status;
    } signals[] = {{"INT", 130}, {"TERM", 143}, {"KILL", 137}};
    write_project_with_gate();
    const char *before = fingerprint();
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        notes_of(signals[i].status, "rm -rf p/sxmut.out;" START_GATED "kill -%s $run; wait $run",
                 signals[i].name);
        output_of(AWAIT("! kill -0 $(cat gate) && [ -z \"$(ls tmp)\" ]"));
        ck_assert_str_eq(fingerprint(), before);
        ck_assert_str_eq(verdicts("--from p/sxmut.out"), "survived pending");
        assert_contains(notes_of(1, "cd p; sxmut report --min-score 0"), "an unfinished run");
        assert_contains(notes_of(0, "cd p;" GATED), "(1 by command), reused 1\n");
        ck_assert_str_eq(verdicts("--from p/sxmut.out"), WEAK_VERDICTS);
    }
}

TEST(a_kill_at_any_moment_does_no_harm) {
    write_guile_project("p/");
    const char *before = fingerprint();
    for (int milliseconds = 2; milliseconds < 600; milliseconds *= 2) {
        output_of("cd p; rm -rf sxmut.out; timeout --foreground -s KILL 0.%03d " RUN GUILE
                  ";" RUN GUILE,
                  milliseconds);
        ck_assert_str_eq(verdicts("--from p/sxmut.out"), WEAK_VERDICTS);
    }
    ck_assert_str_eq(fingerprint(), before);
}

TEST(two_runs_do_not_share_a_folder) {
    write_project_with_gate();
    assert_contains(notes_of(2, START_GATED GATED "; status=$?; kill $run; wait; exit $status"),
                    "sxmut.out: another sxmut is running in this folder");
    ck_assert_str_eq(verdicts("--from p/sxmut.out"), "survived pending");
}

TEST(whatever_a_verdict_depends_on_renews_it) {
    const struct {
        const char *change, *options, *verdicts;
    } steps[] = {
        {"echo '" STRONGER "' >>test.scm", GUILE, "killed killed"},
        {"sed -i 's/1 1/1 (helper)/' test.scm; echo '(define (helper) 0)' >helper.scm;"
         "sed -i '1a (load-from-path \"helper.scm\")' test.scm",
         GUILE, WEAK_VERDICTS},
        {"echo '(define (helper) (call-with-input-file \"n.txt\" read))' >helper.scm; echo 1 "
         ">n.txt",
         GUILE, "killed killed"},
        {"echo 0 >n.txt", GUILE, WEAK_VERDICTS},
        {"true", "--timeout 50" GUILE, WEAK_VERDICTS},
        {"true", "--timeout 50 -- guile --no-auto-compile less.scm", "survived survived"},
        {"true", "--fresh --timeout 50 -- guile --no-auto-compile less.scm", "survived survived"},
    };
    write_guile_project("");
    output_of(RUN GUILE);
    assert_contains(notes_of(0, RUN GUILE), "reused 2\n");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_contains(notes_of(0, "%s;" RUN "less.scm %s", steps[i].change, steps[i].options),
                        "reused 0\n");
        ck_assert_str_eq(verdicts(""), steps[i].verdicts);
    }
}

TEST(a_narrow_run_forgets_no_verdict) {
    write_guile_project("");
    output_of(RUN GUILE ";" RUN "--index 1" GUILE);
    ck_assert_str_eq(verdicts(""), "killed");
    assert_contains(notes_of(0, RUN GUILE), "reused 2\n");
}

/* The edit changes the ids of both methods' mutants. */
SLOW_TEST(after_an_edit_only_the_functions_concerned_are_judged) {
    write_scratch("a.rkt", "#lang racket/base\n(require racket/class)\n"
                           "(define o (new (class object% (super-new)\n"
                           "  (define/public (less? a b) (< a b))\n"
                           "  (define/public (small? n) (< n 9)))))\n"
                           "(module+ test (unless (send o less? 1 2) (error \"2\")))\n"
                           "(module+ test (unless (send o small? 8) (error \"8\")))\n"
                           "(module+ test (when (send o small? 10) (error \"10\")))\n");
    output_of(RUN "-j 1");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS " " WEAK_VERDICTS);
    assert_contains(notes_of(0, "sed -i 's/n 9/n 10/' a.rkt;" RUN "-j 1"), "reused 1\n");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS " killed killed");
    assert_contains(
        notes_of(0, "echo '(module+ test (when (send o less? 1 1) (error \"1\")))' >>a.rkt;" RUN
                    "-j 1"),
        "reused 3\n");
    ck_assert_str_eq(verdicts(""), "killed killed killed killed");
    assert_contains(notes_of(3, "echo '(module+ test (error \"new\"))' >>a.rkt;" RUN "-j 1"),
                    "new");
}

SLOW_TEST(a_process_that_a_test_starts_depends_on_the_files_that_it_loads) {
    const char *run = "sxmut run --no-suggest -j 1 -m force-conditionals a.rkt --test test.rkt";
    write_scratch("a.rkt", "#lang racket/base\n(provide f)\n(define (f on?) (if on? 1 0))\n"
                           "(define (idle) 11)\n");
    write_scratch("b.rkt", "#lang racket/base\n(provide g)\n(define (g n) n)\n");
    write_scratch("test.rkt",
                  "#lang racket/base\n(require racket/system \"a.rkt\" \"b.rkt\")\n"
                  "(exit (system/exit-code (format \"racket -n -l racket/base -t b.rkt -e '~s'\"\n"
                  "                                `(exit (g ,(f #f))))))\n");
    output_of("%s", run);
    assert_contains(notes_of(0, "sed -i s/11/1/ a.rkt; %s", run), "reused 1\n");
    ck_assert_str_eq(verdicts(""), "killed");
    output_of("sed -i 's/(g n) n/(g n) 0/' b.rkt; %s", run);
    ck_assert_str_eq(verdicts(""), "survived");
}

SLOW_TEST(a_killer_keeps_its_name_when_its_lines_move) {
    write_racket_project("");
    write_scratch("test.rkt", "#lang racket/base\n(require rackunit \"less.rkt\")\n"
                              "(check-true (less? 1 2))\n(let ()\n  (check-false (less? 1 1)))\n");
    const char *report =
        "sxmut report --format jsonl; sxmut report --format stryker | grep -o '\"name\":\"[^\"]*'";
    output_of(RUN "-j 1");
    for (int move = 0; move < 2; move++) {
        const char *notes = notes_of(
            0, "sed -i -e '2a ; a' -e '/^(let/i ; b' test.rkt; rm -rf sxmut.out/build;" RUN "-j 1");
        assert_contains(notes, "judged 0 mutants in 0.0 s, reused 2\n");
        output_of("test ! -e sxmut.out/build");
    }
    const char *reused = output_of("%s", report);
    assert_contains(reused, "\"name\":\"test.rkt:9\"");
    ck_assert_str_eq(output_of("sxmut report less.rkt 1 | grep Killed"), "Killed by test.rkt:5\n");
    output_of(RUN "-j 1 --fresh");
    ck_assert_str_eq(output_of("%s", report), reused);
}
