#include "racket/effect_filter.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/syscall.h>

/* These are newer than some headers, and have the same number on every architecture. */
enum { CALL_CLONE3 = 435, CALL_OPENAT2 = 437 };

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

typedef ARRAY(struct sock_filter) filter_code;

static void add_answer(filter_code *code, int call, uint32_t answer) {
    PUSH(*code, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1));
    PUSH(*code, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, answer));
}

/* The call has an effect if this argument, counted from 0, has one of the flags. */
static void add_flag_test(filter_code *code, int call, int argument, uint32_t flags) {
    uint32_t low_half = BYTE_ORDER == BIG_ENDIAN ? sizeof(uint32_t) : 0;
    uint32_t offset = offsetof(struct seccomp_data, args[argument]) + low_half;
    const struct sock_filter steps[] = {
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, flags, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        PUSH(*code, steps[i]);
}

/* The search itself forks, but not as `system` does. A filter cannot see the flags of the newer
 * calls, so it makes their callers fall back on the older ones. */
sx_text effect_filter(void) {
    filter_code code = {0};
    PUSH(code,
         (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)));
    for (size_t i = 0; i < COUNT_OF(with_effect); i++)
        add_answer(&code, with_effect[i], SECCOMP_RET_KILL_PROCESS);
    add_answer(&code, CALL_CLONE3, SECCOMP_RET_ERRNO | ENOSYS);
    add_answer(&code, CALL_OPENAT2, SECCOMP_RET_ERRNO | ENOSYS);
    add_flag_test(&code, SYS_clone, 0, CLONE_VFORK);
    add_flag_test(&code, SYS_openat, 2, CHANGES_FILE);
#ifdef SYS_open
    add_flag_test(&code, SYS_open, 1, CHANGES_FILE);
#endif
    PUSH(code, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
    return (sx_text){(const char *)code.items, code.count * sizeof *code.items};
}
