#include "confine/call_filter.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <linux/audit.h>
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <unistd.h>

#include "confine/filter_code.h"

typedef enum {
    OPENS = ACCESS_OPENS,
    LOOKS = ACCESS_LOOKS,
    LISTS = ACCESS_LISTS,
    RUNS = ACCESS_RUNS,
    SIGNALS,
    UNSUPPORTED,
    BINDS,
    LISTENS,
    CONNECTS,
    CHANGES_FILE,
    CHANGES_LINK
} call_kind;

/* The last four fields say which argument holds what, from 1. */
typedef struct {
    int number;
    call_kind kind;
    int descriptor, path, flags, signal;
} call_shape;

static const call_shape shapes[] = {
    {SYS_openat, OPENS, .descriptor = 1, .path = 2, .flags = 3},
    {CALL_OPENAT2, OPENS, .descriptor = 1, .path = 2},
    {SYS_statx, LOOKS, .descriptor = 1, .path = 2, .flags = 3},
    {SYS_faccessat, LOOKS, .descriptor = 1, .path = 2},
    {CALL_FACCESSAT2, LOOKS, .descriptor = 1, .path = 2},
    {SYS_readlinkat, LOOKS, .descriptor = 1, .path = 2},
    {SYS_chdir, LOOKS, .path = 1},
    {SYS_getdents64, LISTS, .descriptor = 1},
    {SYS_execve, RUNS, .path = 1},
    {SYS_execveat, RUNS, .descriptor = 1, .path = 2},
    {SYS_kill, SIGNALS, .signal = 2},
    {SYS_tkill, SIGNALS, .signal = 2},
    {SYS_tgkill, SIGNALS, .signal = 3},
    {SYS_rt_sigqueueinfo, SIGNALS, .signal = 2},
    {SYS_rt_tgsigqueueinfo, SIGNALS, .signal = 3},
    {SYS_pidfd_send_signal, .kind = UNSUPPORTED}, /* Its callers fall back on kill. */
    {SYS_bind, .kind = BINDS},
    {SYS_listen, .kind = LISTENS},
    {SYS_connect, .kind = CONNECTS},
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
#ifdef SYS_newfstatat
    {SYS_newfstatat, LOOKS, .descriptor = 1, .path = 2, .flags = 4},
#else
    {SYS_fstatat64, LOOKS, .descriptor = 1, .path = 2, .flags = 4},
#endif
#ifdef SYS_chmod /* Newer architectures have only the calls above. */
    {SYS_open, OPENS, .path = 1, .flags = 2},
    {SYS_stat, LOOKS, .path = 1},
    {SYS_lstat, LOOKS, .path = 1},
    {SYS_access, LOOKS, .path = 1},
    {SYS_readlink, LOOKS, .path = 1},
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

#define LISTENING (SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW)

/* Since Linux 5.19 no signal need interrupt a call that the supervisor has taken up. */
enum { FLAG_WAIT_KILLABLE_RECV = 1 << 5 };

static bool can_wait_firmly(void) {
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, LISTENING | FLAG_WAIT_KILLABLE_RECV, NULL);
    return errno == EFAULT;
}

static bool is_filtered(call_kind kind, confinement_method method, bool is_scoped) {
    if (kind < SIGNALS || method == UNCONFINED)
        return kind < SIGNALS;
    return kind >= CHANGES_FILE ? method == BY_LANDLOCK : kind >= BINDS || !is_scoped;
}

/* The C library's fstat is a look with an empty path, which tells nothing new. */
static void add_shape(filter_code *code, const call_shape *shape) {
    if (shape->kind == LOOKS && shape->flags)
        add_flag_answers(code, shape->number, shape->flags - 1, AT_EMPTY_PATH, SECCOMP_RET_ALLOW,
                         SECCOMP_RET_USER_NOTIF);
    else
        add_answer(code, shape->number, SECCOMP_RET_USER_NOTIF);
}

/* Since Linux 6.6 a call and its answer can stay on one processor, which is much faster. */
static void answer_on_same_processor(int calls) {
    enum { SYNC_WAKE_UP = 1 };
    ioctl(calls, SECCOMP_IOW(4, uint64_t), SYNC_WAKE_UP);
}

/* A network namespace holds the sockets of the internet, and not those that have a path. Of the
 * families that reach a server, only the internet's two have the bit of AF_INET. */
static void refuse_sockets(filter_code *code, confinement_method method) {
    const uint32_t refusal = SECCOMP_RET_ERRNO | EACCES;
    add_flag_answers(code, SYS_socket, 0, AF_INET,
                     method == BY_NAMESPACES ? SECCOMP_RET_ALLOW : refusal, refusal);
}

/* Another architecture numbers its calls differently, so its programs cannot run. */
int install_call_filter(const confinement *limits) {
    const confinement_method method = limits->method;
    filter_code code = {0};
    bool is_scoped = can_scope_signals();
    add_architecture_check(&code, own_architecture());
    load_call_number(&code);
    for (const call_shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++)
        if (is_filtered(shape->kind, method, is_scoped))
            add_shape(&code, shape);
    if (limits->is_offline)
        refuse_sockets(&code, method);
    allow_other_calls(&code);
    int calls = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                             LISTENING | (can_wait_firmly() ? FLAG_WAIT_KILLABLE_RECV : 0),
                             &(struct sock_fprog){code.count, code.items});
    if (calls >= 0)
        answer_on_same_processor(calls);
    return calls;
}

sx_text offline_filter(void) {
    const int refused[] = {SYS_socket, SYS_connect, SYS_execve, SYS_execveat};
    filter_code code = {0};
    load_call_number(&code);
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        add_answer(&code, refused[i], SECCOMP_RET_ERRNO | EACCES);
    allow_other_calls(&code);
    return filter_bytes(&code);
}

/* ---- The answers. Each check gives ALLOWED, DONE or an error number. ------------------- */

enum { ALLOWED = 0, DONE = -1 };

typedef struct seccomp_notif call;

static uint64_t argument(const call *call, int position) {
    return position > 0 ? call->data.args[position - 1] : 0;
}

/* It stops early at the end of the caller's memory. */
static bool read_memory(const call *call, uint64_t address, void *bytes, size_t size) {
    size_t page = sysconf(_SC_PAGESIZE), first = MIN(size, page - address % page);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    char *start = (char *)(uintptr_t)address;
    struct iovec parts[] = {{start, first}, {start + first, size - first}};
    return process_vm_readv((pid_t)call->pid, &(struct iovec){bytes, size}, 1, parts, 2, 0) > 0;
}

/* A group lies within one session, and the tests share none with a process outside. */
static bool is_group_of_tests(const call_rules *rules, pid_t group) {
    pid_list tests = descendants_in(rules->tests, 0);
    for (size_t i = 0; i < tests.count; i++)
        if (getpgid(tests.items[i]) == group)
            return group != rules->server && group != getpgrp();
    return false;
}

/* The end of the target would otherwise interrupt the sender's next call, as in `kill $a $b`. */
static int kill_and_wait(pid_t target, int signal) {
    enum { PATIENCE_MILLISECONDS = 50 };
    struct pollfd end = {(int)syscall(SYS_pidfd_open, target, 0), POLLIN, 0};
    int answer = kill(target, signal) == 0 ? DONE : errno;
    poll(&end, 1, PATIENCE_MILLISECONDS);
    close(end.fd);
    return answer;
}

static int check_signal(const call *call, const call_shape *shape, const call_rules *rules) {
    pid_t sender = (pid_t)call->pid, target = (pid_t)argument(call, 1);
    bool is_own_process = syscall(SYS_tgkill, target, sender, 0) == 0;
    int signal = (int)argument(call, shape->signal);
    if (is_own_process || signal == 0)
        return ALLOWED;
    if (target > 0 ? target != rules->server && descends_from(target, rules->tests->ancestor)
                   : target != -1 && is_group_of_tests(rules, target ? -target : getpgid(sender)))
        return shape->number == SYS_kill && target > 0 &&
                       (signal == SIGTERM || signal == SIGKILL) && can_wait_firmly()
                   ? kill_and_wait(target, signal)
                   : ALLOWED;
    return kill(target, 0) == 0 ? EPERM : errno;
}

typedef union {
    struct sockaddr any;
    struct sockaddr_in internet; /* Version 6 has its port in the same place. */
    struct sockaddr_un local;
} socket_address;

/* Gives a port as ":80", and a local socket's name as a path or "@". It is "" for no name. */
static const char *name_of(const socket_address *address, size_t size) {
    const char *path = address->local.sun_path;
    if (address->any.sa_family == AF_UNIX && size > sizeof(sa_family_t))
        return *path ? format("%.*s", (int)(size - sizeof(sa_family_t)), path) : "@";
    bool has_port = (address->any.sa_family == AF_INET || address->any.sa_family == AF_INET6) &&
                    address->internet.sin_port;
    return has_port ? format(":%d", ntohs(address->internet.sin_port)) : "";
}

/* An address that cannot be read counts as a port. */
static const char *name_in_call(const call *call) {
    socket_address address = {0};
    size_t size = MIN(argument(call, 3), sizeof address);
    return read_memory(call, argument(call, 2), &address, size) ? name_of(&address, size) : ":?";
}

/* SO_REUSEADDR keeps a connection that a killed test left in TIME_WAIT from blocking its port for a
 * minute. A port on which a server listens stays blocked. */
static void visit_socket(const call *call, call_kind kind, call_rules *rules) {
    pid_t owner = (pid_t)kernel_number(format("/proc/%d/status", call->pid), "Tgid:", 0);
    int process = (int)syscall(SYS_pidfd_open, owner, 0), type = 0;
    int socket = (int)syscall(SYS_pidfd_getfd, process, (int)argument(call, 1), 0);
    socket_address own = {0};
    socklen_t size = sizeof own;
    if (kind == BINDS &&
        getsockopt(socket, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) == 0 &&
        type == SOCK_STREAM)
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (kind == LISTENS && getsockname(socket, &own.any, &size) == 0 &&
        !has_name(rules->own_servers, name_of(&own, size)))
        PUSH(rules->own_servers, name_of(&own, size));
    close(socket);
    close(process);
}

/* These servers hold no state of the tests: name services, logs and displays. */
#define STATELESS_SERVERS                                                                          \
    ":53 @ */nscd/* /run/systemd/* /dev/log */dbus/* /run/user/*/bus /tmp/.X11-unix/*"

/* A local socket's path is private to the worker, but an abstract name is shared as a port is. */
static int check_socket(const call *call, call_kind kind, call_rules *rules) {
    const char *name = kind == LISTENS ? "" : name_in_call(call);
    if (kind == LISTENS || (kind == BINDS && *name == ':'))
        visit_socket(call, kind, rules);
    bool is_foreign = kind == CONNECTS && *name && !matches_one_of(name, STATELESS_SERVERS) &&
                      !has_name(rules->own_servers, name);
    if (kind == BINDS ? *name == ':' || *name == '@' : is_foreign)
        rules->on_shared_socket();
    if (is_foreign) /* What a server answers cannot be seen. */
        rules->on_access(ACCESS_OPENS, NULL);
    return ALLOWED;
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
    return has_no_name || (real && is_within_any(rules->writable, real)) ? ALLOWED : EACCES;
}

/* Returns NULL if the name or its folder cannot be read. */
static const char *full_name(const call *call, const call_shape *shape) {
    static char name[PATH_MAX + 1];
    name[0] = '\0';
    if (shape->path && !read_memory(call, argument(call, shape->path), name, PATH_MAX))
        return NULL;
    const char *folder = name[0] == '/' ? "" : link_target(path_of(call, shape, ""));
    return folder ? format("%s%s%s", folder, *folder && *name ? "/" : "", name) : NULL;
}

/* A caller that has been killed in the meantime has used nothing. One that only writes to a file
 * needs only its folder. */
static int check_access(int calls, const call *call, const call_shape *shape,
                        const call_rules *rules) {
    const char *path = full_name(call, shape);
    uint64_t flags = shape->kind == OPENS ? argument(call, shape->flags) : 0;
    if (path && (flags & (O_ACCMODE | O_CREAT | O_EXCL)) == (O_WRONLY | O_CREAT))
        rules->on_access(ACCESS_LOOKS, format("%s/", folder_of(path)));
    else if (path || ioctl(calls, SECCOMP_IOCTL_NOTIF_ID_VALID, &call->id) == 0)
        rules->on_access((access_kind)shape->kind, path);
    return ALLOWED;
}

static int check(int calls, const call *call, call_rules *rules) {
    const call_shape *shape = shapes;
    while (shape < shapes + COUNT_OF(shapes) - 1 && shape->number != call->data.nr)
        shape++;
    if (shape->kind < SIGNALS)
        return check_access(calls, call, shape, rules);
    if (shape->kind >= CHANGES_FILE)
        return check_change(call, shape, rules);
    if (shape->kind >= BINDS)
        return check_socket(call, shape->kind, rules);
    return shape->kind == SIGNALS ? check_signal(call, shape, rules) : ENOSYS;
}

void answer_call(int calls, call_rules *rules) {
    call waiting = {0};
    if (ioctl(calls, SECCOMP_IOCTL_NOTIF_RECV, &waiting) != 0)
        return;
    if (rules->latest_call && waiting.id != rules->latest_call + 1)
        rules->on_access(ACCESS_INTERRUPTED, NULL);
    rules->latest_call = waiting.id;
    int answer = check(calls, &waiting, rules);
    ioctl(calls, SECCOMP_IOCTL_NOTIF_SEND,
          &(struct seccomp_notif_resp){waiting.id, 0, answer > 0 ? -answer : 0,
                                       answer == ALLOWED ? SECCOMP_USER_NOTIF_FLAG_CONTINUE : 0});
}
