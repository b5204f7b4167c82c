/* The three runners on the Racket programs of corpus/. `schemata` judges every mutant, and the
 * slower two a seeded sample, or with EVERY_MUTANT=1 all of them. */
#include <stdlib.h>

#include "racket/runs.h"

/* A cold `raco test` of the one program that differs from the original. tests/corpus/ shows that
 * the others pass. */
static const char raco_test[] =
    "for program in */; do\n"
    "  tests=$(cd \"$ROOT/corpus\"; grep -rlE --include=*.rkt 'rackunit|check-expect' $program)\n"
    "  diff -r -x compiled -x sxmut.out $program \"$ROOT/corpus/$program\" || exec raco test "
    "$tests\n"
    "done\n";

/* Leaves a line for each mutant in a file that is named after the runner. */
static size_t judge(const char *runner, const char *options) {
    const char *notes =
        notes_of(0, "cd corpus; sxmut run --out ../%s.out --runner %s %s", runner, runner, options);
    assert_lacks(notes, "falls back");
    const char *count = output_of(
        "sxmut report --from %s.out --format jsonl |"
        "sed -E 's/^\\{\"file\":\"([^\"]*)\",\"index\":([0-9]+).*\"status\":\"([a-z-]*)\".*/\\1 "
        "\\2 \\3/;"
        "        /pruned$/d; s/(killed|timeout|out-of-memory)$/detected/;"
        "        s/(survived|no-coverage)$/undetected/' | sort | tee %s | wc -l",
        runner, runner);
    return strtoul(count, NULL, 10);
}

static void compare(const char *runner, size_t sample, size_t total, const char *command) {
    size_t count = getenv("EVERY_MUTANT") ? total : sample;
    ck_assert_uint_eq(judge(runner, format("--sample %zu %s", count, command)), count);
    ck_assert_str_eq(output_of("comm -13 schemata %s", runner), "");
}

SLOW_TEST(the_runners_agree_on_the_corpus) {
    output_of("mkdir corpus; cd \"$ROOT/corpus\";"
              "cp -r $(find . -name '*.rkt' | cut -d/ -f2 | sort -u) \"$OLDPWD/corpus\"");
    const char *script = write_scratch("raco-test", raco_test);
    size_t total = judge("schemata", getenv("EVERY_MUTANT") ? "" : "-j 1");
    ck_assert_uint_gt(total, 500);
    ck_assert_str_eq(output_of("cut -d' ' -f3 schemata | sort -u | xargs"),
                     "compile-error detected undetected\n");
    compare("fork", 50, total, getenv("EVERY_MUTANT") ? "" : "-j 1");
    compare("command", 8, total, format("--timeout 10 -- sh %s", script));
}
