#include <errno.h>
#include <signal.h>
#include <stdlib.h>

#include "process/process.h"
#include "support/harness.h"

static program script(const char *text, bool talks) {
    const char **arguments = NEW_ARRAY(const char *, 4);
    memcpy(arguments, (const char *[]){"bash", "-c", text}, 3 * sizeof *arguments);
    return (program){.arguments = arguments, .talks = talks};
}

static process_outcome run(program program, caps caps) {
    process_outcome outcome;
    sx_error error;
    ck_assert(run_program(&program, caps, &outcome, NULL, &error));
    return outcome;
}

static bool is_gone(const char *pid) {
    return kill((pid_t)strtol(pid, NULL, 10), 0) != 0 && errno == ESRCH;
}

TEST(gives_the_status_and_both_outputs) {
    program program = script("echo $GREETING from $PWD; echo trouble >&2; exit 7", false);
    program.environment = (const char *[]){"GREETING=hello", NULL};
    program.folder = "/usr";
    process_outcome outcome = run(program, (caps){0});
    ck_assert_int_eq(outcome.ending, PROCESS_EXITED);
    ck_assert_int_eq(outcome.status, 7);
    assert_text(outcome.log, "hello from /usr\ntrouble\n");
}

TEST(names_a_missing_program) {
    program missing = {.arguments = (const char *[]){"no-such-program", NULL}};
    process_outcome outcome = run(missing, (caps){0});
    ck_assert_int_eq(outcome.status, 127);
    assert_contains(outcome.log.bytes, "cannot run `no-such-program`");
}

TEST(caps_computing_and_sleeping) {
    caps brief = {.seconds = 0.1};
    ck_assert_int_eq(run(script("while :; do :; done", false), brief).ending, PROCESS_OUT_OF_TIME);
    ck_assert_int_eq(run(script("sleep 1000", false), brief).ending, PROCESS_OUT_OF_TIME);
}

TEST(caps_the_memory_of_a_grandchild) {
    process_outcome outcome = run(script("tail /dev/zero; :", false), (caps){60, 50});
    ck_assert_int_eq(outcome.ending, PROCESS_OUT_OF_MEMORY);
    ck_assert_uint_gt(outcome.used.peak_megabytes, 50);
}

TEST(keeps_both_ends_of_a_long_log) {
    process_outcome outcome = run(script("seq 100000", false), (caps){0});
    ck_assert_uint_lt(outcome.log.length, 33 << 10);
    ck_assert(text_starts_with(outcome.log, "1\n2\n") && text_ends_with(outcome.log, "\n100000\n"));
    assert_contains(outcome.log.bytes, "[556127 bytes left out]");
}

TEST(kills_what_left_the_group) {
    ck_assert(is_gone(run(script("setsid sleep 1000 & echo $!", false), (caps){0}).log.bytes));
}

TEST(a_child_that_talks_outlives_its_capped_descendant) {
    program server = script(
        "while read word <&3; do sleep 1000 & echo $! >&3; wait; echo $word >&3; done", true);
    sx_error error;
    sx_text pid, line;
    process *process = process_start(&server, &error);
    for (int i = 0; i < 2; i++) {
        process_send(process, text_of("again\n"));
        ck_assert_int_eq(process_await(process, &pid), PROCESS_SPOKE);
        process_watch(process, (pid_t)strtol(pid.bytes, NULL, 10), (caps){.seconds = 0.05});
        ck_assert_int_eq(process_await(process, &line), PROCESS_OUT_OF_TIME);
        ck_assert_int_eq(process_await(process, &line), PROCESS_SPOKE);
        assert_text(line, "again");
        ck_assert(is_gone(pid.bytes));
    }
    process_stop(process);
}
