#include "support/confinements.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define NOBODY "65534"

void forbid_call(long number) {
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    ck_assert_int_eq(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ck_assert_int_eq(
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT_OF(code), code}), 0);
}

void hand_over(void) { output_of("[ -z \"$AS_USER\" ] || chown -hR " NOBODY ":" NOBODY " ."); }

/* The build may lie where an ordinary user cannot reach it, so that user gets a copy. */
static void prepare_for_users(void) {
    output_of(
        "cd ..; chmod 755 .; mkdir -m 755 bin; cp \"$(which sxmut)\" bin; chmod 755 bin/sxmut");
    setenv("PATH", format("%s/bin:%s", getenv("TEST_HOME"), getenv("PATH")), 1);
    setenv("HOME", format("%s/scratch/home", getenv("TEST_HOME")), 1);
}

static void check_as(bool is_other_user, void (*check)(bool has_namespaces)) {
    const char *cache = format("%s/cache-%d", getenv("TEST_HOME"), is_other_user);
    setenv("AS_USER",
           is_other_user ? "setpriv --reuid " NOBODY " --regid " NOBODY " --clear-groups" : "", 1);
    setenv("XDG_CACHE_HOME", cache, 1);
    output_of("chmod -R u+rwX .; find . -mindepth 1 -delete; mkdir -p home; mkdir -pm 777 "
              "\"$XDG_CACHE_HOME\"");
    check(shell(AS_USER "unshare -m true || " AS_USER "unshare -rm true").status == 0);
}

void for_each_confinement(void (*check)(bool has_namespaces)) {
    prepare_for_users();
    for (int round = 0; round < 2; round++) {
        check_as(false, check);
        if (getuid() == 0)
            check_as(true, check);
        forbid_call(SYS_unshare);
    }
}
