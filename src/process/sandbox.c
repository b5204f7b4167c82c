#include "process/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <net/if.h>
#include <poll.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "process/helper.h"

/* This helper holds a sandbox's namespaces, and gives them a new view when the old one has been
 * written to. Processes that have joined the namespaces go on running, and see the new view.
 * Its arguments are the layer's megabytes, whether it is offline, and then the kind, source and
 * target of each mount. It answers each byte on its channel with a line: an empty one, RENEWED or
 * an error. */
#define HOLDER_NAME "view-holder"
#define RENEWED "renewed"

static view_plan plan_from(char **arguments) {
    view_plan plan = {.megabytes = strtoull(arguments[0], NULL, 10),
                      .is_offline = *arguments[1] == '1'};
    for (char **at = arguments + 2; *at; at += 3)
        PUSH(plan.mounts, (view_mount){(mount_kind)strtol(at[0], NULL, 10), at[1], at[2]});
    return plan;
}

/* Root needs no user namespace, and would lose its access to other users' files in one. */
static bool make_namespaces(sx_error *error) {
    const char *user = format("%1$d %1$d 1", geteuid()), *group = format("%1$d %1$d 1", getegid());
    if (unshare(CLONE_NEWNS | CLONE_NEWIPC) != 0 &&
        (unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWIPC) != 0 ||
         !write_file("/proc/self/setgroups", text_of("deny"), error) ||
         !write_file("/proc/self/uid_map", text_of(user), error) ||
         !write_file("/proc/self/gid_map", text_of(group), error)))
        return set_error(error, SX_E_IO, NULL, "cannot make a user namespace: %s", strerror(errno));
    return mount("none", "/", "none", MS_REC | MS_PRIVATE, NULL) == 0 ||
           set_error(error, SX_E_IO, NULL, "cannot make mounts private: %s", strerror(errno));
}

static bool make_network(sx_error *error) {
    struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    int control = unshare(CLONE_NEWNET) == 0 ? socket(AF_INET, SOCK_DGRAM, 0) : -1;
    return (control >= 0 && ioctl(control, SIOCSIFFLAGS, &loopback) == 0 && close(control) == 0) ||
           set_error(error, SX_E_IO, NULL, "cannot make a network namespace: %s", strerror(errno));
}

/* Views are built in one mount namespace, which sees the real files, and used in another. */
typedef struct {
    view_plan plan;
    int real_namespace, real_root, test_namespace;
    view *view;
} holder;

static bool prepare(holder *holder, sx_error *error) {
    if (!make_namespaces(error) || (holder->plan.is_offline && !make_network(error)))
        return false;
    holder->real_namespace = open("/proc/self/ns/mnt", O_RDONLY);
    holder->real_root = open("/", O_PATH);
    return (unshare(CLONE_NEWNS) == 0 &&
            (holder->test_namespace = open("/proc/self/ns/mnt", O_RDONLY)) >= 0) ||
           io_error(error, "/proc/self/ns/mnt");
}

static bool renew_view(holder *holder, sx_error *error) {
    if (holder->view)
        close_view(holder->view);
    if (setns(holder->real_namespace, CLONE_NEWNS) != 0 || fchdir(holder->real_root) != 0 ||
        chroot(".") != 0)
        return io_error(error, "/");
    holder->view = build_view(&holder->plan, error);
    return holder->view && install_view(holder->view, holder->test_namespace, error);
}

static bool await_request(void) {
    struct pollfd events[] = {{PARENT_DESCRIPTOR, POLLIN, 0}, {CHANNEL_DESCRIPTOR, POLLIN, 0}};
    while (poll(events, COUNT_OF(events), -1) < 0)
        continue;
    return !events[0].revents && read(CHANNEL_DESCRIPTOR, &(char){0}, 1) == 1;
}

static _Noreturn void hold_view(char **arguments) {
    holder holder = {.plan = plan_from(arguments)};
    sx_error error;
    bool is_sound = prepare(&holder, &error);
    while (is_sound && await_request()) {
        bool is_clean = holder.view && is_view_clean(holder.view);
        is_sound = is_clean || renew_view(&holder, &error);
        if (is_sound)
            write_all(CHANNEL_DESCRIPTOR, text_of(is_clean ? "\n" : RENEWED "\n"));
    }
    if (!is_sound)
        write_all(CHANNEL_DESCRIPTOR, text_of(format("%s\n", error_text(&error))));
    _exit(0);
}

HELPER(HOLDER_NAME, hold_view)

bool clean_sandbox(sandbox *sandbox, sx_error *error) {
    if (!sandbox->holder)
        return true;
    sx_text answer = text_of("the process that holds the tests' view has ended");
    process_send(sandbox->holder, text_of("?"));
    process_await(sandbox->holder, &answer);
    sandbox->was_written = answer.length > 0;
    return answer.length == 0 || text_is(answer, RENEWED) ||
           set_error(error, SX_E_IO, NULL, "%s", answer.bytes);
}

static process *start_holder(const view_plan *plan, sx_error *error) {
    name_list arguments = {0};
    PUSH(arguments, HOLDER_NAME);
    PUSH(arguments, format("%zu", plan->megabytes));
    PUSH(arguments, format("%d", plan->is_offline));
    for (size_t i = 0; i < plan->mounts.count; i++) {
        PUSH(arguments, format("%d", plan->mounts.items[i].kind));
        PUSH(arguments, plan->mounts.items[i].source);
        PUSH(arguments, plan->mounts.items[i].target);
    }
    PUSH(arguments, NULL);
    return start_helper(arguments.items, error);
}

static void expect_usual_writes(view_plan *plan) {
    const char *usual[] = {getenv("HOME"), getenv("TMPDIR"), "/tmp", "/var/tmp"};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        const char *folder = usual[i] ? real_path(usual[i]) : NULL;
        if (folder)
            PUSH(plan->mounts, (view_mount){MOUNT_EXPECTED, folder, folder});
    }
}

bool open_sandbox(confinement_method method, view_plan plan, sandbox *opened, sx_error *error) {
    *opened = (sandbox){.confinement = {method, .is_offline = plan.is_offline}};
    for (size_t i = 0; method == BY_LANDLOCK && i < plan.mounts.count; i++) {
        view_mount mount = plan.mounts.items[i];
        name_list *paths = mount.kind == MOUNT_WRITABLE ? &opened->confinement.writable
                           : mount.kind == MOUNT_HIDDEN ? &opened->confinement.hidden
                                                        : &opened->confinement.readable;
        PUSH(*paths, mount.source);
    }
    if (method != BY_NAMESPACES)
        return true;
    expect_usual_writes(&plan);
    if (!(opened->holder = start_holder(&plan, error)))
        return false;
    opened->confinement.holder = helper_id(opened->holder);
    if (clean_sandbox(opened, error)) /* This builds the first view. */
        return true;
    close_sandbox(opened);
    return false;
}

void close_sandbox(sandbox *sandbox) { process_stop(sandbox->holder); }

bool can_confine(confinement_method method, sx_error *error) {
    enum { TRIAL_MEGABYTES = 64 };
    sandbox trial;
    process_outcome outcome;
    if (!open_sandbox(method, (view_plan){.megabytes = TRIAL_MEGABYTES}, &trial, error))
        return false;
    program nothing = {(const char *[]){NULL}, .confinement = trial.confinement};
    bool has_run = run_program(&nothing, (caps){0}, &outcome, NULL, error);
    close_sandbox(&trial);
    return has_run &&
           (outcome.status == 0 ||
            set_error(error, SX_E_IO, NULL, "a process ends with status %d", outcome.status));
}

bool find_confinement(confinement_method *method, sx_error *error) {
    sx_error first, second;
    return can_confine(*method = BY_NAMESPACES, &first) ||
           can_confine(*method = BY_LANDLOCK, &second) ||
           set_error(error, SX_E_IO, NULL, "with namespaces: %s\nwith Landlock: %s",
                     error_text(&first), error_text(&second));
}
