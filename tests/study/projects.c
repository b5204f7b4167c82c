/* Many projects in one study. */
#include "support/runs.h"

#define STUDY "sxmut run --each p/* -m comparison-op-swap,swap-arguments "

static void write_projects(void) {
    const char *folders[] = {"p/a/", "p/b b/", "p/c/", "p/d/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        write_scratch(format("%slib.scm", folders[i]),
                      "(define-module (lib) #:export (f))\n(define (f a) (< (+ a 1) 3))\n");
        write_scratch(format("%slib-test.scm", folders[i]),
                      format("(use-modules (lib) (srfi srfi-64))\n(test-begin \"f\")\n"
                             "(test-assert (f %d))\n(test-end)\n",
                             i == 2 ? 9 : 0));
    }
    output_of("for i in {1..100}; do echo \"(define (g$i a) (> a 1))\"; done >>p/d/lib.scm");
}

SLOW_TEST(shards_of_projects_merge_into_the_table_of_one_run) {
    write_projects();
    notes_of(3, STUDY "--out whole");
    const char *table = output_of("sxmut report --from whole --format study");
    assert_contains(table,
                    "\np/b b,comparison-op-swap,2,0,2,1,1,0,0.5000,0.0000,0.0000,\n"
                    "p/b b,swap-arguments,5,1,1,1,0,0,1.0000,0.2000,0.0000,\np/c,,,,,,,,,,,");
    output_of("for k in 1 2; do " STUDY "--shard $k/2 --out s/$k || [ $? = 3 ]; done");
    ck_assert_str_eq(output_of("sxmut report --from s/1 --format csv | cut -d, -f1"),
                     "name\np/d\n");
    assert_contains(notes_of(3, STUDY "--shard 2/2 --out s/2"), "judged 0 mutants");
    assert_contains(notes_of(2, "sxmut merge s/1"), "missing shard 2/2");
    assert_contains(notes_of(2, "sxmut merge s/1 whole"), "is no shard");
    ck_assert_str_eq(output_of("sxmut merge s/* >log; rm -r s; sxmut report --format study"),
                     table);
}

SLOW_TEST(a_shard_may_get_no_project) {
    write_projects();
    assert_contains(
        output_of("for k in 1 2; do sxmut run --each p/a --shard $k/2 --out s/$k >log; done;"
                  "sxmut merge s/2 s/1"),
        "p/a");
}
