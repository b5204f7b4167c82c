#include "confine/call_filter.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

/* These are newer than some headers, and have the same number on every architecture. */
enum { CALL_FCHMODAT2 = 452, CALL_SETXATTRAT = 463, CALL_REMOVEXATTRAT = 466 };

typedef enum { SIGNALS, BINDS, UNSUPPORTED, CHANGES_FILE, CHANGES_LINK } call_kind;

/* The last four fields say which argument holds what, from 1. */
typedef struct {
    int number;
    call_kind kind;
    int descriptor, path, flags, signal;
} call_shape;

static const call_shape shapes[] = {
    {SYS_kill, SIGNALS, .signal = 2},
    {SYS_tkill, SIGNALS, .signal = 2},
    {SYS_tgkill, SIGNALS, .signal = 3},
    {SYS_rt_sigqueueinfo, SIGNALS, .signal = 2},
    {SYS_rt_tgsigqueueinfo, SIGNALS, .signal = 3},
    {SYS_pidfd_send_signal, .kind = UNSUPPORTED}, /* Its callers fall back on kill. */
    {SYS_bind, .kind = BINDS},
    {SYS_truncate, CHANGES_FILE, .path = 1},
    {SYS_fchmod, CHANGES_FILE, .descriptor = 1},
    {SYS_fchmodat, CHANGES_FILE, .descriptor = 1, .path = 2},
    {CALL_FCHMODAT2, CHANGES_FILE, .descriptor = 1, .path = 2, .flags = 4},
    {SYS_fchown, CHANGES_FILE, .descriptor = 1},
    {SYS_fchownat, CHANGES_FILE, .descriptor = 1, .path = 2, .flags = 5},
    {SYS_utimensat, CHANGES_FILE, .descriptor = 1, .path = 2, .flags = 4},
    {SYS_setxattr, CHANGES_FILE, .path = 1},
    {SYS_lsetxattr, CHANGES_LINK, .path = 1},
    {SYS_fsetxattr, CHANGES_FILE, .descriptor = 1},
    {CALL_SETXATTRAT, CHANGES_FILE, .descriptor = 1, .path = 2, .flags = 3},
    {SYS_removexattr, CHANGES_FILE, .path = 1},
    {SYS_lremovexattr, CHANGES_LINK, .path = 1},
    {SYS_fremovexattr, CHANGES_FILE, .descriptor = 1},
    {CALL_REMOVEXATTRAT, CHANGES_FILE, .descriptor = 1, .path = 2, .flags = 3},
#ifdef SYS_chmod /* Newer architectures have only the calls above. */
    {SYS_chmod, CHANGES_FILE, .path = 1},
    {SYS_chown, CHANGES_FILE, .path = 1},
    {SYS_lchown, CHANGES_LINK, .path = 1},
    {SYS_utimes, CHANGES_FILE, .path = 1},
    {SYS_futimesat, CHANGES_FILE, .descriptor = 1, .path = 2},
#endif
#ifdef SYS_utime
    {SYS_utime, CHANGES_FILE, .path = 1},
#endif
};

/* ---- The filter -------------------------------------------------------------------------- */

/* The linker gives this name to the program's own header. */
extern const ElfW(Ehdr) __ehdr_start; /* NOLINT(bugprone-reserved-identifier) */

static uint32_t own_architecture(void) {
    return __ehdr_start.e_machine | (sizeof(long) == 8 ? __AUDIT_ARCH_64BIT : 0) |
           (__ehdr_start.e_ident[EI_DATA] == ELFDATA2LSB ? __AUDIT_ARCH_LE : 0);
}

typedef ARRAY(struct sock_filter) filter_code;

static void add_step(filter_code *code, uint16_t operation, uint32_t operand, uint8_t skip_if_true,
                     uint8_t skip_if_false) {
    PUSH(*code, (struct sock_filter){operation, skip_if_true, skip_if_false, operand});
}

/* Another architecture numbers its calls differently, so its programs cannot run. */
int install_call_filter(confinement_method method) {
    filter_code code = {0};
    add_step(&code, BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch), 0, 0);
    add_step(&code, BPF_JMP | BPF_JEQ | BPF_K, own_architecture(), 1, 0);
    add_step(&code, BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS, 0, 0);
    add_step(&code, BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr), 0, 0);
    for (const call_shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        if (shape->kind >= CHANGES_FILE && method != BY_LANDLOCK)
            continue;
        add_step(&code, BPF_JMP | BPF_JEQ | BPF_K, shape->number, 0, 1);
        add_step(&code, BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF, 0, 0);
    }
    add_step(&code, BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0);
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                        SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                        &(struct sock_fprog){code.count, code.items});
}

/* ---- The answers. Each check gives 0 to allow a call, or else its error number. ----------- */

typedef struct seccomp_notif call;

static uint64_t argument(const call *call, int position) {
    return position > 0 ? call->data.args[position - 1] : 0;
}

/* It stops early at the end of the caller's memory. */
static bool read_memory(const call *call, uint64_t address, void *bytes, size_t size) {
    int memory = open(format("/proc/%d/mem", call->pid), O_RDONLY | O_CLOEXEC);
    if (memory < 0)
        return false;
    bool has_read = pread(memory, bytes, size, (off_t)address) > 0;
    close(memory);
    return has_read;
}

/* A group lies within one session, and the tests share none with a process outside. */
static bool is_group_of_tests(const call_rules *rules, pid_t group) {
    pid_list tests = descendants_in(rules->tests, 0);
    for (size_t i = 0; i < tests.count; i++)
        if (getpgid(tests.items[i]) == group)
            return group != rules->server && group != getpgrp();
    return false;
}

static int check_signal(const call *call, const call_shape *shape, const call_rules *rules) {
    pid_t sender = (pid_t)call->pid, target = (pid_t)argument(call, 1);
    bool is_own_process = syscall(SYS_tgkill, target, sender, 0) == 0;
    if (is_own_process || (int)argument(call, shape->signal) == 0)
        return 0;
    if (target > 0 ? target != rules->server && descends_from(target, rules->tests->ancestor)
                   : target != -1 && is_group_of_tests(rules, target ? -target : getpgid(sender)))
        return 0;
    return kill(target, 0) == 0 ? EPERM : errno;
}

/* Without this, a connection that a killed test left in TIME_WAIT would block the port for a
 * minute. A port on which a server listens stays blocked. */
static void let_port_be_reused(const call *call) {
    int process = (int)syscall(SYS_pidfd_open, process_of_thread((pid_t)call->pid), 0), type = 0;
    int socket = (int)syscall(SYS_pidfd_getfd, process, (int)argument(call, 1), 0);
    if (getsockopt(socket, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) == 0 &&
        type == SOCK_STREAM)
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    close(socket);
    close(process);
}

/* An abstract name of a local socket is shared by all workers, just as a port is. */
static int check_bind(const call *call, const call_rules *rules) {
    union {
        struct sockaddr_in internet; /* Version 6 has its port in the same place. */
        struct sockaddr_un local;
    } address = {0};
    bool is_known = read_memory(call, argument(call, 2), &address, sizeof address);
    sa_family_t family = address.local.sun_family;
    bool has_port = (family == AF_INET || family == AF_INET6) && address.internet.sin_port != 0;
    if (has_port)
        let_port_be_reused(call);
    if (!is_known || has_port ||
        (family == AF_UNIX && argument(call, 3) > sizeof family && !address.local.sun_path[0]))
        rules->on_fixed_port();
    return 0;
}

/* A path by which the supervisor reaches the file that the call names. */
static const char *path_of(const call *call, const call_shape *shape, const char *name) {
    const char *process = format("/proc/%d", call->pid), *own = path_within("/proc/self", name);
    int descriptor = shape->descriptor ? (int)argument(call, shape->descriptor) : AT_FDCWD;
    if (name[0] == '/')
        return own ? format("%s/%s", process, own) : name;
    return format("%s/%s%s%s", process,
                  descriptor == AT_FDCWD ? "cwd" : format("fd/%d", descriptor), *name ? "/" : "",
                  name);
}

static int check_change(const call *call, const call_shape *shape, const call_rules *rules) {
    char name[PATH_MAX + 1] = "";
    uint64_t address = argument(call, shape->path);
    if (address && !read_memory(call, address, name, PATH_MAX))
        return EPERM;
    bool means_link =
        shape->kind == CHANGES_LINK || argument(call, shape->flags) & AT_SYMLINK_NOFOLLOW;
    int file = open(path_of(call, shape, name), O_PATH | (means_link && *name ? O_NOFOLLOW : 0));
    if (file < 0)
        return errno;
    struct stat status;
    const char *real = link_target(format("/proc/self/fd/%d", file));
    bool has_no_name =
        real && (*real != '/' || (fstat(file, &status) == 0 && status.st_nlink == 0));
    close(file);
    return has_no_name || (real && is_within_any(rules->writable, real)) ? 0 : EACCES;
}

static int check(const call *call, const call_rules *rules) {
    const call_shape *shape = shapes;
    while (shape < shapes + COUNT_OF(shapes) - 1 && shape->number != call->data.nr)
        shape++;
    switch (shape->kind) {
    case SIGNALS:
        return check_signal(call, shape, rules);
    case BINDS:
        return check_bind(call, rules);
    case UNSUPPORTED:
        return ENOSYS;
    default:
        return check_change(call, shape, rules);
    }
}

void answer_call(int calls, const call_rules *rules) {
    call waiting = {0};
    if (ioctl(calls, SECCOMP_IOCTL_NOTIF_RECV, &waiting) != 0)
        return;
    int refusal = check(&waiting, rules);
    ioctl(calls, SECCOMP_IOCTL_NOTIF_SEND,
          &(struct seccomp_notif_resp){waiting.id, 0, -refusal,
                                       refusal ? 0 : SECCOMP_USER_NOTIF_FLAG_CONTINUE});
}
