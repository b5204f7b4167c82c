/* make install and uninstall, and what they put there. */
#include "install/make.h"

/* pkg-config escapes the space and the quote for a shell, hence the `eval`s. */
#define PREFIX "\"$PWD/a user's tools\""
#define INSTALLED "export PKG_CONFIG_PATH=" PREFIX "/lib/pkgconfig; "
#define STAGED "DESTDIR=\"$PWD/a stage\" PREFIX=/opt/x LIBDIR=/opt/x/lib64"

static void install(void) { output_of(MAKE "install PREFIX=" PREFIX); }

SLOW_TEST(a_staged_install_stays_in_destdir_and_uninstall_leaves_nothing) {
    output_of("umask 077; " MAKE "install " STAGED);
    ck_assert_str_eq(output_of("cd 'a stage'/opt/x; find * ! -type d ! -path 'share/doc/*' "
                               "! -path 'share/sxmut/package/*' "
                               "-printf '%%p %%m%%l\\n' | LC_ALL=C sort"),
                     "bin/sxmut 755\n"
                     "include/sxmut.h 644\n"
                     "lib64/libsxmut.a 644\n"
                     "lib64/libsxmut.so 777libsxmut.so.0\n"
                     "lib64/libsxmut.so.0 777libsxmut.so." SX_VERSION "\n"
                     "lib64/libsxmut.so." SX_VERSION " 644\n"
                     "lib64/pkgconfig/sxmut.pc 644\n"
                     "share/bash-completion/completions/sxmut 644\n"
                     "share/man/man1/sxmut.1 644\n"
                     "share/sxmut/build/libsxmut.so.0 777../../../lib64/libsxmut.so." SX_VERSION
                     "\n"
                     "share/sxmut/build/sxmut 777../../../bin/sxmut\n"
                     "share/sxmut/info.rkt 644\n"
                     "share/sxmut/main.rkt 644\n"
                     "share/zsh/site-functions/_sxmut 644\n");
    output_of("diff -r \"$ROOT\"/docs 'a stage'/opt/x/share/doc/sxmut");
    ck_assert_str_eq(
        output_of("export PKG_CONFIG_PATH='a stage/opt/x/lib64/pkgconfig'; "
                  "echo $(pkg-config --cflags --libs sxmut; pkg-config --modversion sxmut)"),
        "-I/opt/x/include -L/opt/x/lib64 -lsxmut " SX_VERSION "\n");
    output_of("touch 'a stage'/opt/x/bin/other; " MAKE "uninstall " STAGED);
    ck_assert_str_eq(output_of("cd 'a stage'; find . ! -type d -o -name '*sxmut*'"),
                     "./opt/x/bin/other\n");
}

SLOW_TEST(a_relative_prefix_is_refused) {
    outcome result = shell(MAKE "install DESTDIR=\"$PWD/\" PREFIX='~/.local'");
    ck_assert_int_ne(result.status, 0);
    assert_contains(result.err, "PREFIX must be an absolute path");
    ck_assert_str_eq(output_of("ls"), "");
}

SLOW_TEST(a_program_builds_with_pkg_config_against_either_library) {
    install();
    output_of(INSTALLED
              "cp \"$ROOT\"/tests/programs/first_mutant.c a.c\n"
              "eval cc a.c -o shared $(pkg-config --cflags --libs sxmut) &&\n"
              "eval cc a.c -o static -static $(pkg-config --static --cflags --libs sxmut)");
    assert_contains(output_of("readelf -d shared"), "[libsxmut.so.0]");
    ck_assert_str_eq(output_of("LD_LIBRARY_PATH=" PREFIX "/lib ./shared '(< x)'; ./static '(< x)'"),
                     "(<= x)\n(<= x)\n");
}

SLOW_TEST(a_plugin_builds_against_the_installed_header) {
    install();
    output_of(INSTALLED "cp " PREFIX "/share/doc/sxmut/examples/plugin.c .\n"
                        "eval cc -shared -fPIC $(pkg-config --cflags sxmut) plugin.c -o plugin.so");
    ck_assert_str_eq(output_of(PREFIX "/bin/sxmut apply --plugin plugin.so range-end '(range n)'"),
                     "(mutated (range (add1 n)) 1)\n");
}

/* A name that leaves exports.txt breaks users' programs, and needs a new SONAME. */
SLOW_TEST(the_libraries_export_the_headers_functions_and_no_more) {
    const char *frozen = read_whole("tests/install/exports.txt").bytes;
    const char *defined = "nm %s --defined-only \"$ROOT\"/" BUILD_FOLDER "/%s | "
                          "awk 'NF == 3 {print $3}' | LC_ALL=C sort";
    ck_assert_str_eq(output_of(defined, "-D", "libsxmut.so." SX_VERSION), frozen);
    ck_assert_str_eq(output_of(defined, "-g", "libsxmut.a"), frozen);
    ck_assert_str_eq(output_of("cc -E \"$ROOT\"/src/sxmut.h | grep -Eo '\\bsx_[a-z_]+\\(' | "
                               "tr -d '(' | grep -vx sx_plugin | LC_ALL=C sort -u"),
                     frozen);
}
