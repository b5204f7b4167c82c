/* No mutant harms the user's files or processes, or another mutant's verdict. */
#include <stdlib.h>
#include <sys/syscall.h>

#include "support/confinements.h"

/* Both mutants of less.scm run `harm`, and the script then goes on to the test. */
static void write_project_that_does(const char *harm) {
    write_guile_project("p/");
    write_scratch("p/check",
                  format("grep -q '(< a b' less.scm || ! grep -q define less.scm || {\n%s\n}\n"
                         "guile --no-auto-compile -L . test.scm\n",
                         harm));
}

#define RUN_CHECK "export TOP=$PWD; cd p;" AS_USER RUN "-j 1 --out ../out -- bash check"

static const char *listing(void) {
    return output_of("find home data p -printf '%%p %%s %%m %%U %%T@ %%l\\n' | sort; cat data/a");
}

static void check_files(bool has_namespaces) {
    (void)has_namespaces;
    write_project_that_does(
        "cd $TOP; chmod 0 data/a; touch -d yesterday data/b; truncate -s 0 data/a; mv data/b "
        "data/c\n"
        "perl -e 'truncate q(data/a), 1'; ln -s a data/link; mkdir data/new; cd -\n"
        "echo more >>linked/a; echo more >>../data/a; echo more >>file; ln ../data/a hard && : "
        ">hard\n"
        "echo x >$TOP/p/new; echo x >>.git/HEAD; rm -rf ~/ $TOP/home $TOP/data $TOP/out; rm -rf "
        ".git");
    write_scratch("data/a", "precious");
    write_scratch("data/b", "");
    write_scratch("home/Documents/thesis", "precious");
    write_scratch("p/.git/HEAD", "main");
    output_of("ln -s ../data p/linked; ln -s $PWD/data/a p/file");
    hand_over();
    const char *before = listing();
    output_of(RUN_CHECK);
    ck_assert_str_eq(listing(), before);
    ck_assert_str_eq(verdicts("--from out"), WEAK_VERDICTS);
}

TEST(no_kind_of_write_reaches_a_real_file) { for_each_confinement(check_files); }

/* Each trial fails if it finds a file of an earlier one, or cannot make its own. */
static void check_leftovers(bool has_namespaces) {
    write_guile_project("p/");
    write_scratch(
        "p/check",
        format("for file in left ../left ~/left ~/.config/left $TMPDIR/left %s; do\n"
               "  [ ! -e $file ] && touch $file && chmod 600 $file || exit 1\n"
               "done\n"
               "chmod 701 ~ && mkdir new && ln less.scm new &&"
               "guile --no-auto-compile -L . test.scm\n",
               has_namespaces ? "$TOP/left.2 {/tmp,/var/tmp,/dev/shm}/${TEST_HOME##*/}.left" : ""));
    output_of("mkdir home/.config");
    hand_over();
    output_of(RUN_CHECK);
    ck_assert_str_eq(verdicts("--from out"), WEAK_VERDICTS);
    ck_assert_str_eq(output_of("find . -name 'left*'; find home -perm 701;"
                               "ls -d {/tmp,/var/tmp,/dev/shm}/${TEST_HOME##*/}.left; :"),
                     "");
}

SLOW_TEST(no_trial_sees_what_an_earlier_one_left) { for_each_confinement(check_leftovers); }

/* A failing check ends the trial before its clean-up. The survivor comes after such a kill. */
static void check_leftovers_of_forks(bool has_namespaces) {
    write_scratch(
        "p/a.rkt",
        "#lang racket/base\n(provide f g)\n(define (f n) (< n 3))\n(define (g n) (< n 3))\n");
    write_scratch(
        "p/test.rkt",
        format("#lang racket/base\n(require rackunit \"a.rkt\")\n"
               "(define lock (build-path (getenv \"%s\") \"lock\"))\n"
               "(close-output-port (open-output-file lock))\n"
               "(make-directory \"new\") (rename-file-or-directory \"test.rkt\" \"new/test.rkt\")\n"
               "(check-true (f 2)) (check-false (f 3)) (check-true (g 2))\n(delete-file lock)\n",
               has_namespaces ? "TOP" : "HOME"));
    hand_over();
    const char *runners[] = {"schemata", "fork"};
    for (size_t i = 0; i < COUNT_OF(runners); i++) {
        assert_contains(
            notes_of(0,
                     "export TOP=$PWD; cd p; mkdir -pm 777 tmp; TMPDIR=$PWD/tmp " AS_USER RUN
                     "-j 1 --runner %s",
                     runners[i]),
            format("(4 by %s)", runners[i]));
        ck_assert_str_eq(verdicts("--from p/sxmut.out"), "killed killed " WEAK_VERDICTS);
    }
}

SLOW_TEST(nor_does_a_fork_of_a_worker) { for_each_confinement(check_leftovers_of_forks); }

/* One worker observes which files the tests need, and the other must find them in its own copy. */
SLOW_TEST(workers_agree_where_each_copy_has_its_own_path) {
    write_racket_project("");
    output_of("for n in $(seq 10); do echo \"(provide f$n) (define (f$n x) (< x 1))\" >>less.rkt;"
              "echo \"(unless (and (f$n 0) (not (f$n 1))) (error 'f$n))\" >>test.rkt; done");
    forbid_call(SYS_unshare);
    assert_contains(output_of(RUN "-j 2 --runner fork"), "(21 of 22 mutants detected)");
}

static void check_signals(bool has_namespaces) {
    (void)has_namespaces;
    write_project_that_does(
        "kill $OTHER && exit 1; kill -- -$OTHER && exit 1; kill $PPID && exit 1\n"
        "sleep 1000 & kill $! || exit 1; wait; trap '' USR1; kill -USR1 0 || exit 1");
    hand_over();
    output_of(AS_USER "setsid sleep 1000 & export OTHER=$!; trap \"kill $OTHER\" EXIT;" RUN_CHECK
                      " && kill -0 $OTHER");
    ck_assert_str_eq(verdicts("--from out"), WEAK_VERDICTS);
}

TEST(tests_signal_only_what_they_started) { for_each_confinement(check_signals); }

TEST(the_end_of_one_job_does_not_interrupt_the_signal_to_the_next) {
    write_project_that_does(
        "for i in $(seq 20); do sh -ec 'sleep 9 & a=$!; sleep 9 & kill $a $!' || exit 1; done");
    output_of(RUN_CHECK);
    ck_assert_str_eq(verdicts("--from out"), WEAK_VERDICTS);
}

/* The system call filter then checks each signal, as it does before Linux 6.12. */
TEST(signals_are_confined_without_landlock_too) {
    if (shell("unshare -rm true").status != 0)
        return;
    forbid_call(SYS_landlock_create_ruleset);
    check_signals(true);
}

SLOW_TEST(a_trial_cannot_signal_its_worker) {
    write_racket_project("");
    output_of("cat >>test.rkt <<'END'\n(require ffi/unsafe)\n"
              "(define kill (get-ffi-obj 'kill #f (_fun _int _int -> _int)))\n"
              "(define parent ((get-ffi-obj 'getppid #f (_fun -> _int))))\n"
              "(when (less? 1 1) (kill parent 9) (kill (- parent) 9))\nEND");
    assert_contains(notes_of(0, RUN "-j 1"), "(2 by schemata)");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

static void check_view(bool has_namespaces) {
    write_guile_project("p/");
    write_scratch("home/.settings", "mine");
    write_scratch("beside", "near");
    write_scratch("p/check",
                  format("[ $(cat ~/.settings ../beside) = minenear ] && [ -e big/2000 ] && "
                         "[ $(git log --format=%%s) = first ] && %s &&"
                         "guile --no-auto-compile -L . test.scm\n",
                         has_namespaces ? "[ $(pwd -P) = $TOP/p ] && rm big/1" : "true"));
    output_of("cd p; git init -q; git add .; git -c user.name=a -c user.email=a@example.org commit "
              "-qm first;"
              "mkdir big; cd big; touch $(seq 2000)");
    hand_over();
    output_of(RUN_CHECK " && [ -e big/1 ]");
    ck_assert_str_eq(verdicts("--from out"), WEAK_VERDICTS);
}

SLOW_TEST(tests_see_the_project_its_history_and_all_around_it) { for_each_confinement(check_view); }

static void check_linked_package(bool has_namespaces) {
    (void)has_namespaces;
    write_racket_project("own/");
    write_scratch("own/info.rkt", "#lang info\n(define collection \"own\")\n");
    output_of("sed -i 's|\"less.rkt\"|own/less|' own/test.rkt;"
              "echo '(with-output-to-file \"ran\" newline)' >>own/test.rkt");
    hand_over();
    output_of("cd own;" AS_USER "raco pkg install --batch --no-setup --deps force --link &&" AS_USER
              "raco make test.rkt &&" AS_USER RUN "-j 1 -- raco test -p own && [ ! -e ran ]");
    ck_assert_str_eq(verdicts("--from own/sxmut.out"), WEAK_VERDICTS);
}

SLOW_TEST(a_linked_and_compiled_package_leads_to_the_mutant) {
    for_each_confinement(check_linked_package);
}

static void check_allowed_writes(bool has_namespaces) {
    (void)has_namespaces;
    write_project_that_does("echo >>$TOP/log; echo >>logs/log; echo >$TOP/other");
    output_of("mkdir p/logs; touch log");
    hand_over();
    output_of("export TOP=$PWD; cd p;" AS_USER RUN
              "--allow-write ../log --allow-write logs -- bash check");
    ck_assert_str_eq(output_of("cat log p/logs/log; [ ! -e other ]"), "\n\n\n\n");
}

SLOW_TEST(allow_write_opens_just_those_paths) { for_each_confinement(check_allowed_writes); }

TEST(allow_write_takes_neither_a_source_nor_a_missing_path) {
    write_guile_project("src/");
    assert_contains(notes_of(2, RUN "--allow-write src -- true"), "the tests change src/less.scm");
    assert_contains(notes_of(2, RUN "--allow-write logs -- true"), "logs: No such file");
}

TEST(a_write_that_fails_names_the_option) {
    write_guile_project("p/");
    forbid_call(SYS_unshare);
    assert_contains(notes_of(3, "cd p; LC_ALL=C " RUN "-- touch \"$OLDPWD/file\""),
                    "--allow-write PATH");
}

TEST(with_nothing_to_confine_the_tests_run_refuses) {
    write_guile_project("");
    forbid_call(SYS_unshare);
    forbid_call(SYS_landlock_create_ruleset);
    const char *notes = notes_of(2, RUN GUILE);
    assert_contains(notes, "with Landlock: cannot use Landlock: Operation not permitted");
    assert_contains(notes, "--unconfined");
    ck_assert_str_eq(output_of("ls -A"), "less.scm\ntest.scm\n");
    output_of(RUN "--unconfined" GUILE);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

#define SERVER                                                                                     \
    "perl -MIO::Socket::UNIX -e '$s = IO::Socket::UNIX->new(Local => q('$PWD'/socket), Listen => " \
    "99);"                                                                                         \
    "sleep 1000' & trap \"kill $!\" EXIT;" AWAIT("[ -S socket ]")

TEST(a_local_server_can_be_reached_by_its_socket) {
    write_guile_project("p/");
    output_of(
        "echo '(connect (socket AF_UNIX SOCK_STREAM 0) AF_UNIX (getenv \"SOCKET\"))' >>p/test.scm");
    output_of(SERVER "export SOCKET=$PWD/socket; cd p;" RUN GUILE
                     " && mv ../socket . && SOCKET=socket " RUN "--fresh" GUILE);
    ck_assert_str_eq(verdicts("--from p/sxmut.out"), WEAK_VERDICTS);
}

/* Such a home folder cannot have one overlay. */
TEST(a_home_folder_with_a_mount_in_it_is_private_too) {
    write_project_that_does("rm ~/link && touch ~/new ~/disk/new ~/folder/new || exit 1");
    write_scratch("home/folder/file", "");
    output_of("mkdir home/disk crowd{1..130}; ln -s folder home/link");
    if (shell("unshare -rm true").status != 0)
        return;
    ck_assert_str_eq(
        output_of("HOME=$PWD/home unshare -rm bash -c 'mount -t tmpfs none home/disk; (" RUN_CHECK
                  ") >&2; find home -name new -o -name link'"),
        "home/link\n");
    ck_assert_str_eq(verdicts("--from out"), WEAK_VERDICTS);
}

SLOW_TEST(tests_that_a_view_would_break_run_under_landlock) {
    const char *deeds[] = {"(close (open-output-file temporary)) (rename-file temporary \"made\")",
                           "(unless (zero? (system \"rm -r site && mkdir site\")) (exit 1))"};
    for (size_t i = 0; i < COUNT_OF(deeds); i++) {
        write_guile_project("");
        output_of("mkdir -p site; touch site/{0..1001}; echo '(define temporary (string-append "
                  "(getenv \"TMPDIR\") \"/a\"))%s' >>test.scm",
                  deeds[i]);
        output_of("LC_ALL=C " RUN GUILE " && [ -e site/0 ] && [ ! -e made ]");
        ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    }
}

/* The neighbour's bytecode has the original's function built in. */
SLOW_TEST(a_neighbour_that_requires_the_project_meets_the_mutant) {
    write_racket_project("p/");
    write_scratch("near/by.rkt", "#lang racket/base\n(require \"../p/less.rkt\")\n(provide "
                                 "before?)\n(define (before? a b) (less? a b))\n");
    output_of("sed -i 's|less.rkt|../near/by.rkt|; s/less?/before?/' p/test.rkt");
    for (int is_compiled = 0; is_compiled < 2; is_compiled++) {
        assert_contains(notes_of(0, "cd p;" RUN "-j 1 --fresh && raco make test.rkt"),
                        "(2 by schemata)");
        ck_assert_str_eq(verdicts("--from p/sxmut.out"), WEAK_VERDICTS);
    }
}

TEST(files_in_memory_count_towards_the_cap) {
    write_project_that_does("exec cat /dev/zero >$TMPDIR/flood");
    output_of("export TMPDIR=$(mktemp -dp /dev/shm); trap 'rm -r $TMPDIR' EXIT; ulimit -f 1000000; "
              "cd p;" RUN "-j 1 --memory 100 -- bash check");
    ck_assert_str_eq(verdicts("--from p/sxmut.out"), "out-of-memory out-of-memory");
}
