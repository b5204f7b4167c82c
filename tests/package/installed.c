/* The Racket package, installed in each way into a Racket folder of the test's own. */
#include "install/make.h"

#define OWN_RACKET "export PLTADDONDIR=\"$PWD/racket\"; "
#define TESTS "\"$ROOT\"/tests/package/"

/* Compiling the package takes seconds, so this test leaves that to the next. */
SLOW_TEST(make_install_gives_racket_the_package_and_uninstall_takes_it_away) {
    const char *make = OWN_RACKET "RACO_OPTIONS=--no-setup " MAKE "RACO=raco PREFIX=\"$PWD/a b\" ";
    output_of("%s install", make);
    output_of(OWN_RACKET "racket -l sxmut/package/library");
    output_of("%s uninstall", make);
    ck_assert_str_eq(output_of("find 'a b' ! -type d"), "");
    assert_contains(shell(OWN_RACKET "racket -l sxmut").err, "collection not found");
}

/* The `make` that the package calls is given the files that are already built. */
static void install_from_git(void) {
    write_scratch("tools/make",
                  "#!/bin/bash\n"
                  "mkdir build; cp \"$ROOT\"/" BUILD_FOLDER "/{sxmut,libsxmut.so.0} build\n"
                  "PATH=${PATH#*:} exec make -o build/sxmut -o build/libsxmut.so.0 \"$@\"\n");
    output_of("chmod +x tools/make; git init -q sxmut.git && cd sxmut.git &&\n"
              "cp -r \"$ROOT\"/{Makefile,info.rkt,main.rkt,package,src,.gitignore} . &&\n"
              "git add . && git -c user.name=a -c user.email=a commit -qm a");
    output_of(OWN_RACKET "MAKEFLAGS= PATH=$PWD/tools:$PATH racket " TESTS "with-git-url.rkt "
                         "raco pkg install --batch --no-docs && rm -rf sxmut.git");
}

SLOW_TEST(installed_from_a_git_url_the_command_and_the_library_work) {
    install_from_git();
    assert_contains(output_of(OWN_RACKET "cp -r \"$ROOT\"/corpus/grades . && cd grades &&\n"
                                         "raco sxmut run --index 11,12"),
                    "Score: 50.0%");
    outcome refusal = shell(OWN_RACKET "LC_ALL=C raco sxmut count 'λ 1.rkt'");
    ck_assert_int_eq(refusal.status, 2);
    assert_contains(refusal.err, "λ 1.rkt");
    /* A check of rackunit that fails only prints. */
    ck_assert_str_eq(output_of(OWN_RACKET "racket -t " TESTS "collectors.rkt 2>&1 &&\n"
                                          "racket -t " TESTS "interface.rkt -t " TESTS
                                          "model.rkt 2>&1"),
                     "");
}
