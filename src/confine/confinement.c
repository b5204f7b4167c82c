#include "confine/confinement.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/error.h"

/* The headers may be older than the running kernel. These came with Landlock 2 and 3. */
enum { ACCESS_REFER = 1 << 13, ACCESS_TRUNCATE = 1 << 14 };

#define FILE_ACCESS (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE)
#define FOLDER_CHANGES                                                                             \
    (LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |                              \
     LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |    \
     LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_BLOCK | \
     LANDLOCK_ACCESS_FS_MAKE_SYM | ACCESS_REFER)

/* A path that is missing needs no rule. */
static void allow_access(int rules, const char *path, uint64_t handled) {
    struct landlock_path_beneath_attr rule = {is_folder(path) ? handled : handled & FILE_ACCESS,
                                              open(path, O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0)
        return;
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

/* Landlock can only allow, so each neighbour on the way to a hidden path gets a rule. A rule for a
 * link would hold for its target. */
static void allow_reading(int rules, const char *path, name_list hidden) {
    if (has_name(hidden, path) || link_target(path))
        return;
    if (!holds_any(path, hidden)) {
        allow_access(rules, path, LANDLOCK_ACCESS_FS_READ_FILE);
        return;
    }
    name_list names = names_in(path);
    for (size_t i = 0; i < names.count; i++)
        allow_reading(rules, path_in(path, names.items[i]), hidden);
}

static bool restrict_files(const confinement *limits) {
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    uint64_t unknown = (version < 2 ? ACCESS_REFER : 0) | (version < 3 ? ACCESS_TRUNCATE : 0);
    uint64_t left_free = limits->hidden.count > 0 ? 0 : LANDLOCK_ACCESS_FS_READ_FILE;
    uint64_t handled = (FILE_ACCESS | FOLDER_CHANGES) & ~(unknown | left_free);
    int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules < 0)
        return false;
    for (size_t i = 0; i < limits->writable.count; i++)
        allow_access(rules, limits->writable.items[i], handled);
    if (limits->hidden.count > 0)
        allow_reading(rules, "/", limits->hidden);
    for (size_t i = 0; i < limits->readable.count; i++)
        allow_access(rules, limits->readable.items[i], LANDLOCK_ACCESS_FS_READ_FILE);
    const char *devices = "null zero full random urandom tty ptmx pts";
    for (sx_text name; next_word(&devices, &name);)
        allow_access(rules, format("/dev/%s", string_of(name)), handled & FILE_ACCESS);
    return syscall(SYS_landlock_restrict_self, rules, 0) == 0 && close(rules) == 0;
}

static int signal_scope(uint64_t handled) {
    enum { SCOPE_SIGNAL = 1 << 1 };
    const uint64_t files_ports_and_scopes[] = {handled, 0, SCOPE_SIGNAL};
    return (int)syscall(SYS_landlock_create_ruleset, files_ports_and_scopes,
                        sizeof files_ports_and_scopes, 0);
}

bool can_scope_signals(void) { return close(signal_scope(0)) == 0; }

/* Once files are restricted, each further set of rules must allow moving them again. */
static bool scope_signals(bool has_view) {
    int rules = signal_scope(has_view ? 0 : ACCESS_REFER);
    if (!has_view)
        allow_access(rules, "/", ACCESS_REFER);
    return rules < 0 || (syscall(SYS_landlock_restrict_self, rules, 0) == 0 &&
                         dup2(rules, SCOPE_DESCRIPTOR) >= 0 && close(rules) == 0);
}

/* A holder that root started has no user namespace of its own. */
static bool join_namespaces(const confinement *limits) {
    int process = (int)syscall(SYS_pidfd_open, limits->holder, 0);
    int kinds = CLONE_NEWNS | CLONE_NEWIPC | (limits->is_offline ? CLONE_NEWNET : 0);
    return process >= 0 &&
           (setns(process, kinds | CLONE_NEWUSER) == 0 || setns(process, kinds) == 0) &&
           close(process) == 0;
}

/* Root keeps its rights over files, users and ports, and loses those over the machine. */
static bool drop_capabilities(void) {
    const uint32_t kept = 1 << CAP_CHOWN | 1 << CAP_DAC_OVERRIDE | 1 << CAP_FOWNER |
                          1 << CAP_FSETID | 1 << CAP_KILL | 1 << CAP_SETGID | 1 << CAP_SETUID |
                          1 << CAP_NET_BIND_SERVICE | 1 << CAP_NET_RAW;
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[2] = {0};
    if (syscall(SYS_capget, &header, sets) != 0)
        return false;
    sets[0] = (typeof(*sets)){sets[0].effective & kept, sets[0].permitted & kept, 0};
    sets[1] = (typeof(*sets)){0};
    return syscall(SYS_capset, &header, sets) == 0;
}

bool confine_self(const confinement *confinement, sx_error *error) {
    if (confinement->method == UNCONFINED)
        return true;
    bool has_view = confinement->method == BY_NAMESPACES;
    return (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
            (has_view ? join_namespaces(confinement) : restrict_files(confinement)) &&
            scope_signals(has_view) && drop_capabilities()) ||
           set_error(error, SX_E_IO, NULL, "cannot %s: %s",
                     has_view ? "join the namespaces" : "use Landlock", strerror(errno));
}
