#include "support/harness.h"

#include <stdlib.h>

#include "base/hash.h"

/* Only a backstop against hangs: no test is about time. */
enum { TIMEOUT_SECONDS = 600 };

typedef struct {
    const char *file;
    const char *suite_name;
    TCase *tests;
} test_file;

static ARRAY(test_file) files;

void add_test(const char *file, const TTest *test) {
    if (files.count == 0 || strcmp(files.items[files.count - 1].file, file) != 0)
        PUSH(files, (test_file){.file = file, .tests = tcase_create("all")});
    tcase_add_test(files.items[files.count - 1].tests, test);
}

uint64_t random_below(uint64_t *state, uint64_t bound) {
    *state = hash_add(*state, 1);
    return *state % bound;
}

/* tests/cli/stats.c gives the suite cli/stats, which CK_RUN_SUITE can name. */
static Suite *suite_of(test_file *file) {
    const char *name = file->file + strlen("tests/");
    file->suite_name = strndup(name, strlen(name) - strlen(".c"));
    Suite *suite = suite_create(file->suite_name);
    tcase_set_timeout(file->tests, TIMEOUT_SECONDS);
    suite_add_tcase(suite, file->tests);
    return suite;
}

int main(void) {
    SRunner *runner = srunner_create(NULL);
    for (size_t i = 0; i < files.count; i++)
        srunner_add_suite(runner, suite_of(&files.items[i]));
    srunner_run_all(runner, CK_ENV);
#ifndef SX_SANITIZE /* there a suite may hold slow tests alone */
    if (srunner_ntests_run(runner) == 0)
        return EXIT_FAILURE;
#endif
    return srunner_ntests_failed(runner) > 0;
}
