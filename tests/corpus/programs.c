/* The programs of corpus/, each under the command that corpus/README.md gives for it. What the
 * command prints is the judge, since SRFI 64 and check-expect exit with 0 when a check fails. */
#include "support/shell.h"

typedef struct {
    const char *folder;
    const char *passed; /* the summary, which counts the checks */
    const char *fault;  /* a sed command that breaks the program */
    const char *failed; /* what the tests then print */
} program;

static const program programs[] = {
    {"account", "4 success(es) 0 failure(s) 0 error(s)", "s/fee 25/fee 26/", "FAILURE"},
    {"algorithms", "9 tests passed", "s/steps 0/steps 1/", "FAILURE"},
    {"grades", "8 tests passed", "s/>= score 90/< score 90/", "FAILURE"},
    {"intervals", "# of expected passes      6\n", "s/(+ start/(- start/", "unexpected failures"},
    {"inventory", "8 tests passed", "s/(not condition)/#f/", "FAILURE"},
    {"lists", "4 tests passed", "s/cons item 1/cons item 0/", "FAILURE"},
    {"numbers", "4 tests passed", "s/ 32))$/ 33))/", "FAILURE"},
    {"patterns", "9 tests passed", "s/0-5/0-9/", "FAILURE"},
    {"queue", "# of expected passes      6\n", "s/() 0)/() 1)/", "unexpected failures"},
    {"teaching", "All 8 tests passed", "s/0\\.6/0.5/", "Check failures"},
    {"typed", "4 tests passed", "s/(<= (distance/(> (distance/", "FAILURE"},
};

static void copy_corpus(void) { output_of("cp -R \"$ROOT\"/corpus/. ."); }

static outcome run_tests_of(const program *program) {
    const char *command =
        output_of("sed -n 's/^| `%s` |.*| `\\(.*\\)` |$/\\1/p' README.md", program->folder);
    require(*command, "corpus/README.md has no command for %s", program->folder);
    return shell("exec 2>&1; cd %s && %s", program->folder, command);
}

SLOW_TEST(every_folder_is_checked) {
    buffer folders = {0};
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        put_format(&folders, "%s/\n", programs[i].folder);
    assert_text(buffer_text(&folders), output_of("cd \"$ROOT\"/corpus && LC_ALL=C ls -d */"));
}

SLOW_TEST(each_program_passes_all_its_checks) {
    copy_corpus();
    for (const program *each = programs; each < programs + COUNT_OF(programs); each++) {
        outcome result = run_tests_of(each);
        require(result.status == 0 && strstr(result.out, each->passed) &&
                    !strstr(result.out, each->failed),
                "%s: status %d\n%s", each->folder, result.status, result.out);
    }
}

SLOW_TEST(each_programs_checks_notice_a_fault) {
    copy_corpus();
    for (const program *each = programs; each < programs + COUNT_OF(programs); each++) {
        output_of("find %s -type f -exec sed -i '%s' {} +", each->folder, each->fault);
        outcome result = run_tests_of(each);
        require(strstr(result.out, each->failed), "%s: %s", each->folder, result.out);
    }
}
