/* `make audit` finds a verdict that a cold `raco test` does not bear out. */
#include "support/runs.h"

#define AUDIT "racket \"$ROOT/tests/audit/audit.rkt\" ."

SLOW_TEST(it_agrees_with_a_run_until_a_verdict_is_changed) {
    if (shell("bwrap --ro-bind / / --unshare-pid true").status != 0)
        return;
    write_racket_project("");
    ck_assert_str_eq(output_of(RUN "-j 1 >&2 &&" AUDIT), "2 of 2 verdicts agree\n");
    outcome wrong =
        shell("sqlite3 sxmut.out/results.db \"UPDATE mutants SET status = 'timeout'\";" AUDIT);
    ck_assert_str_eq(
        wrong.out,
        "less.rkt #0: timeout in the run, but undetected by `raco test`\n1 of 2 verdicts agree\n");
    ck_assert_int_eq(wrong.status, 1);
}
