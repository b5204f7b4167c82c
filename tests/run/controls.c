/* A kill counts only while the unmutated tests still pass. */
#include "support/runs.h"

/* No test notices any of its mutants, which are twice as many as `count`. */
static void write_weak_project(int count) {
    output_of("mkdir -p p state; for n in $(seq %d); do echo \"(define (f$n x) (< x $n))\"; done "
              ">p/a.scm",
              count);
}

/* Gives a condition for the shell: that a.scm holds the mutant which is tested in this place. */
static const char *is_mutant_in_place(int place) {
    return output_of("cd p; id=$(sxmut list -m comparison-op-swap --format jsonl a.scm |"
                     "grep -oE 'm[0-9a-f]{16}' | LC_ALL=C sort | sed -n %dp);"
                     "printf 'grep -qxF \"%%s\" a.scm' \"$(sxmut show a.scm $id | grep -v '(< ')\"",
                     place);
}

/* The third mutant to be tested breaks the tests for good. */
static void write_breaking_project(int count) {
    write_weak_project(count);
    write_scratch("p/check", format("%s && [ -e ../state/armed ] && touch ../state/broken\n"
                                    "[ ! -e ../state/broken ] && grep -q define a.scm\n",
                                    is_mutant_in_place(3)));
    output_of("touch state/armed");
}

#define RUN_CHECK "cd p;" RUN "--allow-write ../state --out ../sxmut.out -- sh check"

TEST(verdicts_since_the_last_control_are_dropped_and_never_reused) {
    write_breaking_project(2);
    assert_contains(notes_of(3, RUN_CHECK), "the tests now fail without any mutant; the 4 verdicts "
                                            "since they last passed are dropped");
    ck_assert_str_eq(verdicts(""), "pending pending pending pending");
    assert_contains(notes_of(0, "rm state/*;" RUN_CHECK), "reused 0\n");
    ck_assert_str_eq(verdicts(""), "survived survived survived survived");
}

TEST(a_row_of_kills_brings_the_control_forward) {
    write_breaking_project(100);
    assert_contains(notes_of(3, RUN_CHECK), "the 12 verdicts since");
}

TEST(a_kill_that_had_no_control_is_not_reused_after_an_interruption) {
    write_breaking_project(2);
    output_of("sed -i '1a %s && [ -e ../state/armed ] && touch ../state/waits "
              "&& sleep 1000' p/check",
              is_mutant_in_place(4));
    notes_of(137, "cd p;" RUN
                  "--timeout 1000 --allow-write ../state --out ../sxmut.out -- sh check &" AWAIT(
                      "[ -e ../state/waits ]") "kill -9 $!; wait $!");
    ck_assert_str_eq(output_of("echo %s | xargs -n1 | sort | xargs", verdicts("")),
                     "killed pending survived survived\n");
    assert_contains(
        notes_of(0, "rm state/*; cd p;" RUN
                    "--timeout 1000 --allow-write ../state --out ../sxmut.out -- sh check"),
        "reused 2\n");
    ck_assert_str_eq(verdicts(""), "survived survived survived survived");
}

#define FREE_PORT                                                                                  \
    "export PORT=$(perl -MIO::Socket::INET -e 'print IO::Socket::INET->new(Listen => 1, "          \
    "LocalAddr => q(127.0.0.1))->sockport');"

/* The server's side closes first, which leaves the port in TIME_WAIT. */
#define SERVE                                                                                      \
    "(define port (string->number (getenv \"PORT\")))\n"                                           \
    "(define server (socket AF_INET SOCK_STREAM 0))\n"                                             \
    "(bind server AF_INET INADDR_LOOPBACK port) (listen server 1)\n"                               \
    "(define client (socket AF_INET SOCK_STREAM 0))\n"                                             \
    "(connect client AF_INET INADDR_LOOPBACK port) (close (car (accept server)))\n"                \
    "(usleep 30000)\n"

static void assert_all_survive(void) {
    ck_assert_str_eq(output_of("sxmut report --from p/sxmut.out --format csv | grep -c ,survived"),
                     "12\n");
}

TEST(tests_with_a_fixed_port_take_turns) {
    write_weak_project(6);
    write_scratch("p/test.scm", "(load-from-path \"a.scm\")\n" SERVE);
    assert_contains(notes_of(0, FREE_PORT "cd p;" RUN "-j 3" GUILE), "so trials take turns");
    assert_all_survive();
}

TEST(so_do_mutants_that_alone_take_a_port) {
    write_weak_project(6);
    write_scratch("p/serve", SERVE);
    write_scratch("p/test.scm", "(load-from-path \"a.scm\")\n"
                                "(unless (zero? (system \"! grep -q -e '<=' -e '>' a.scm\")) "
                                "(load-from-path \"serve\"))\n");
    output_of(FREE_PORT "cd p;" RUN "-j 3" GUILE);
    assert_all_survive();
}

TEST(so_do_tests_of_a_server_that_they_did_not_start) {
    write_weak_project(6);
    write_scratch("p/test.scm", "(load-from-path \"a.scm\")\n(connect (socket AF_INET SOCK_STREAM "
                                "0) AF_INET INADDR_LOOPBACK (string->number (getenv \"PORT\")))\n");
    assert_contains(notes_of(0, FREE_PORT
                             "perl -MIO::Socket::INET -e '$s = IO::Socket::INET->new(Listen => 99, "
                             "LocalAddr => qq(127.0.0.1:$ENV{PORT}));"
                             "open F, q(>up); sleep 1000' & trap \"kill $!\" EXIT;" AWAIT(
                                 "[ -e up ]") "cd p;" RUN "-j 3" GUILE),
                    "a server that they did not start");
    assert_all_survive();
}

TEST(a_server_of_their_own_on_any_free_port_needs_no_turns) {
    write_weak_project(6);
    write_scratch("p/test.scm",
                  "(load-from-path \"a.scm\")\n(define server (socket AF_INET SOCK_STREAM 0))\n"
                  "(bind server AF_INET INADDR_LOOPBACK 0) (listen server 1)\n"
                  "(connect (socket AF_INET SOCK_STREAM 0) (getsockname server))\n");
    ck_assert(!strstr(notes_of(0, "cd p;" RUN "-j 3" GUILE), "take turns"));
    assert_all_survive();
}

/* Without confinement the lock is shared, as a server of the user's would be. */
TEST(tests_that_fail_side_by_side_take_turns) {
    write_weak_project(6);
    write_scratch("p/check", "mkdir $LOCK && sleep 0.1 && rmdir $LOCK && grep -q define a.scm\n");
    assert_contains(notes_of(0, "export LOCK=$PWD/lock; cd p;" RUN "-j 3 --unconfined -- sh check"),
                    "so trials take turns");
    assert_all_survive();
}
