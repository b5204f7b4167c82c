/* Runs the scripts of the recipes in docs/ci.md, as each service's checkout and shell would. */
#include "gate/repositories.h"

typedef struct {
    const char *heading, *base_variable, *report;
} recipe;

/* The output folder is carried over, as by the cache. */
static int run_job(recipe service, const char *clone_options, const char *branch) {
    const char *base = strcmp(branch, "main") == 0 ? "" : "main";
    return shell("set -e; rm -rf .cache; [ ! -d .job/sxmut.out ] || mv .job/sxmut.out .cache\n"
                 "rm -rf .job; git clone -q %s -b %s \"file://$PWD\" .job; cd .job\n"
                 "git checkout -q --detach; [ ! -d ../.cache ] || cp -r ../.cache sxmut.out\n"
                 "sed -n '/^## %s/,/^```$/p' \"$ROOT/docs/ci.md\" |\n"
                 "  sed '1,/ |$/d; /^     /!Q' >../.script\n"
                 "%s=%s GITHUB_STEP_SUMMARY=../.summary bash -e ../.script",
                 clone_options, branch, service.heading, service.base_variable, base)
        .status;
}

static void try_recipe(recipe service) {
    write_repository();
    output_of("sxmut run --out .first; sxmut accept --from .first; " COMMIT
              "git checkout -qb words; echo text >README;" COMMIT
              "git checkout -qb weaker main; sed -i 's/ (not (large? 99))//' size-test.scm;" COMMIT
              "git checkout -qb broken main; sed -i s/99/999/ size.scm;" COMMIT
              "git checkout -q main; echo later >NEWS;" COMMIT);
    ck_assert_int_eq(run_job(service, "--depth 1", "main"), 0);
    ck_assert_int_eq(run_job(service, "--depth 1", "words"), 0);
    ck_assert_int_eq(run_job(service, "", "words"), 0);
    ck_assert_int_eq(run_job(service, "--depth 1", "weaker"), 1);
    assert_contains(output_of("cat %s", service.report), "size.scm");
    ck_assert_int_eq(run_job(service, "--depth 1", "broken"), 3);
}

SLOW_TEST(github) { try_recipe((recipe){"GitHub", "GITHUB_BASE_REF", ".summary"}); }

SLOW_TEST(gitlab) {
    try_recipe((recipe){"GitLab", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", ".job/quality.json"});
}
