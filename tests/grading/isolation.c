/* What an entry's tests can reach, under each confinement. */
#include "support/confinements.h"

/* This server is the test's own, and writes its port to a file. */
#define SERVER                                                                                     \
    "perl -MIO::Socket::INET -e '$s = IO::Socket::INET->new(LocalAddr => \"127.0.0.1\", Listen "   \
    "=> 9); open F, \">port\"; print F $s->sockport; close F; sleep 100' >/dev/null 2>&1 & "       \
    "server=$!; trap 'kill $server' EXIT;" AWAIT("test -s port")

static void check_isolation(bool has_namespaces) {
    (void)has_namespaces;
    write_scratch("class/ann/a.scm", "(define (f a) (< a 1))\n");
    write_scratch("class/bo.scm", "(define (f a) (< a 1))\n");
    write_scratch("class/notes", "(f for all)\n");
    write_scratch("check", "top=$(dirname $0)\n"
                           "readable=$(cat $top/class/{notes,bo.scm,ann/a.scm} | grep -c '(f ')\n"
                           "[ $readable -lt 3 ] &&\n"
                           "grep -q all $top/class/notes && ! grep -rq SQLite $top/sxmut.out &&\n"
                           "! (: </dev/tcp/127.0.0.1/$(cat $top/port)) && grep -q '(< ' *.scm\n");
    hand_over();
    output_of(SERVER ": </dev/tcp/127.0.0.1/$(cat port) &&" AS_USER RUN
                     "--each class/ann class/bo.scm -- bash \"$PWD/check\"");
    ck_assert_str_eq(output_of("sxmut report --format csv | tail -n +2 | cut -d, -f1,2"),
                     "class/ann,100.0\nclass/bo.scm,100.0\n");
}

TEST(an_entry_has_no_network_and_reads_neither_the_others_nor_the_results) {
    for_each_confinement(check_isolation);
}
