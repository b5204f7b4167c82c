/* make deb and make dist. */
#include "install/make.h"

SLOW_TEST(the_debian_package_unpacks_to_a_command_that_scores_a_project) {
    output_of(MAKE "deb PACKAGES=\"$PWD/my packages\" && mv 'my packages'/sxmut_" SX_VERSION
                   "_$(dpkg --print-architecture).deb a.deb && dpkg-deb -R a.deb root");
    const char *depends = output_of("dpkg-deb -f a.deb Depends");
    assert_contains(depends, "libgc1 (>= ");
    assert_contains(depends, "libuv1");
    ck_assert_str_eq(output_of("dpkg-deb -f a.deb Recommends"), "racket\n");
    ck_assert_str_eq(output_of("dpkg-deb -c a.deb | cut -d' ' -f1,2 | LC_ALL=C sort -u"),
                     "-rw-r--r-- root/root\n-rwxr-xr-x root/root\ndrwxr-xr-x root/root\n"
                     "lrwxrwxrwx root/root\n");
    output_of("cd root; md5sum -c DEBIAN/md5sums && ls usr/share/zsh/vendor-completions/_sxmut");
    output_of(
        "cd root; sh -n DEBIAN/postinst && ls -L usr/share/sxmut/build/{sxmut,libsxmut.so.0}");
    assert_contains(output_of("cp -r \"$ROOT\"/corpus/grades . && cd grades &&\n"
                              "../root/usr/bin/sxmut run --index 11,12"),
                    "Score: 50.0%");
}

/* From a repository of its own, as the sources under test may be no checkout. */
SLOW_TEST(the_source_archive_has_what_install_needs) {
    output_of("mkdir clone; cd clone; cp -r \"$ROOT\"/{Makefile,src,mutators,docs,.gitignore} .\n"
              "git init -q && git add . && git -c user.name=a -c user.email=a commit -qm a &&\n"
              "touch stray && MAKEFLAGS= make dist BUILD=build && cd .. &&\n"
              "tar xzf clone/build/sxmut-" SX_VERSION ".tar.gz && rm -rf clone");
    ck_assert_str_eq(output_of("ls sxmut-" SX_VERSION " | LC_ALL=C sort | xargs"),
                     "Makefile docs mutators src\n");
    assert_contains(output_of("MAKEFLAGS= make -n -C sxmut-" SX_VERSION " install"),
                    "sxmut \"$TO\"/bin/sxmut");
}
