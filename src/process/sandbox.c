#include "process/sandbox.h"

#include <stdlib.h>

#include "base/error.h"
#include "process/view_holder.h"

static void expect_usual_writes(view_plan *plan) {
    const char *usual[] = {getenv("HOME"), getenv("TMPDIR"), "/tmp", "/var/tmp"};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        const char *folder = usual[i] ? real_path(usual[i]) : NULL;
        if (folder)
            PUSH(plan->mounts, (view_mount){MOUNT_EXPECTED, folder, folder});
    }
}

bool open_sandbox(confinement_method method, view_plan plan, sandbox *opened, sx_error *error) {
    *opened = (sandbox){.confinement.method = method};
    for (size_t i = 0; method == BY_LANDLOCK && i < plan.mounts.count; i++)
        if (plan.mounts.items[i].kind == MOUNT_WRITABLE)
            PUSH(opened->confinement.writable, plan.mounts.items[i].source);
    if (method != BY_NAMESPACES)
        return true;
    expect_usual_writes(&plan);
    if (!(opened->holder = start_view_holder(&plan, error)))
        return false;
    opened->confinement.holder = helper_id(opened->holder);
    return true;
}

bool clean_sandbox(const sandbox *sandbox, sx_error *error) {
    return !sandbox->holder || clean_view(sandbox->holder, error);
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
