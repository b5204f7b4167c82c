/* The three runners agree on some Racket programs of corpus/. `schemata` judges every mutant, and
 * the others a seeded sample. With EVERY_MUTANT=1 each judges all, in every program. `command` runs
 * both with its own driver and with `raco test`. */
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

/* Leaves a line for each mutant in the file `name`. */
static size_t judge(const char *name, const char *options) {
    const char *notes =
        notes_of(0, "cd corpus; sxmut run --no-suggest --out ../%s.out %s", name, options);
    assert_lacks(notes, "falls back");
    const char *count = output_of(
        "sxmut report --from %s.out --format jsonl |"
        "sed -E 's/^\\{\"file\":\"([^\"]*)\",\"index\":([0-9]+).*\"status\":\"([a-z-]*)\".*/\\1 "
        "\\2 \\3/;"
        "        /pruned$/d; s/(killed|timeout|out-of-memory)$/detected/;"
        "        s/(survived|no-coverage)$/undetected/' | sort | tee %s | wc -l",
        name, name);
    return strtoul(count, NULL, 10);
}

static void compare(const char *name, size_t sample, size_t total, const char *options) {
    size_t count = getenv("EVERY_MUTANT") ? total : sample;
    ck_assert_uint_eq(judge(name, format("--sample %zu %s", count, options)), count);
    ck_assert_str_eq(output_of("comm -13 schemata %s", name), "");
    ck_assert_str_eq(output_of("grep -ow '[un]*detected$' %s | sort -u | xargs", name),
                     "detected undetected\n");
}

SLOW_TEST(the_runners_agree_on_the_corpus) {
    output_of("mkdir corpus; cd \"$ROOT/corpus\";"
              "cp -r %s \"$OLDPWD/corpus\"",
              getenv("EVERY_MUTANT") ? "$(find . -name '*.rkt' | cut -d/ -f2 | sort -u)"
                                     : "account grades lists patterns");
    const char *script = write_scratch("raco-test", raco_test);
    const char *jobs = getenv("EVERY_MUTANT") ? "" : "-j 1";
    size_t total = judge("schemata", format("--runner schemata %s", jobs));
    ck_assert_uint_gt(total, 200);
    ck_assert_str_eq(output_of("cut -d' ' -f3 schemata | sort -u | xargs"),
                     "detected undetected\n");
    compare("fork", 30, total, format("--runner fork %s", jobs));
    compare("cold", 8, total, "--runner command --timeout 10");
    compare("raco", 8, total, format("--runner command --timeout 10 -- sh %s", script));
}
