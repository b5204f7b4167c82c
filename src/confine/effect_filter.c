#include "confine/effect_filter.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/syscall.h>

#include "confine/filter_code.h"

enum { CHANGES_FILE = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC };

/* clang-format off */
static const int with_effect[] = {
    SYS_socket, SYS_connect, SYS_execve, SYS_execveat, SYS_kill, SYS_truncate, SYS_unlinkat,
    SYS_renameat2, SYS_mkdirat, SYS_mknodat, SYS_linkat, SYS_symlinkat, SYS_fchmodat, SYS_fchownat,
    SYS_utimensat,
#ifdef SYS_renameat
    SYS_renameat,
#endif
#ifdef SYS_chmod /* Newer architectures have only the calls above. */
    SYS_vfork, SYS_creat, SYS_unlink, SYS_rename, SYS_mkdir, SYS_rmdir, SYS_link, SYS_symlink,
    SYS_chmod, SYS_chown,
#endif
};
/* clang-format on */

/* The call has an effect if this argument, counted from 0, has one of the flags. */
static void add_flag_test(filter_code *code, int call, int argument, uint32_t flags) {
    add_flag_answers(code, call, argument, flags, SECCOMP_RET_KILL_PROCESS, SECCOMP_RET_ALLOW);
}

/* The search itself forks, but not as `system` does. A filter cannot see the flags of the newer
 * calls, so it makes their callers fall back on the older ones. */
sx_text effect_filter(void) {
    filter_code code = {0};
    load_call_number(&code);
    for (size_t i = 0; i < COUNT_OF(with_effect); i++)
        add_answer(&code, with_effect[i], SECCOMP_RET_KILL_PROCESS);
    add_answer(&code, CALL_CLONE3, SECCOMP_RET_ERRNO | ENOSYS);
    add_answer(&code, CALL_OPENAT2, SECCOMP_RET_ERRNO | ENOSYS);
    add_flag_test(&code, SYS_clone, 0, CLONE_VFORK);
    add_flag_test(&code, SYS_openat, 2, CHANGES_FILE);
#ifdef SYS_open
    add_flag_test(&code, SYS_open, 1, CHANGES_FILE);
#endif
    allow_other_calls(&code);
    return filter_bytes(&code);
}
