/* Chooses how to confine the tests, from the options of `sxmut run` and this machine. */
#include "cli/request.h"

#include <errno.h>

#include "cli/filters.h"
#include "os/machine.h"
#include "os/progress.h"

/* The machine is asked once, however many projects there are. */
static confinement_method method_from(const invocation *call) {
    static confinement_method found = UNCONFINED;
    sx_error error;
    if (option_value(call, "unconfined") || found != UNCONFINED || find_confinement(&found, &error))
        return found;
    error.message =
        format("cannot confine the tests, so a mutant could destroy your files\n%s\n"
               "In a container or on a machine that you can throw away, give --unconfined.",
               error.message);
    quit_with(&error);
}

static name_list writable_from(const invocation *call, const char *root, source_files mutated) {
    name_list given = option_values(call, "allow-write");
    name_list paths = {0};
    for (size_t i = 0; i < given.count; i++) {
        const char *path = real_path(given.items[i]);
        if (!path)
            usage_error(call, "--allow-write %s: %s; make it first", given.items[i],
                        strerror(errno));
        for (size_t k = 0; k < mutated.count && path_within(root, path); k++)
            if (path_within(path, path_in(root, path_from_root(root, mutated.items[k].path))))
                usage_error(call, "--allow-write %s would let the tests change %s", given.items[i],
                            mutated.items[k].path);
        PUSH(paths, path);
    }
    return paths;
}

static size_t workers_from(const invocation *call, const trial_options *options) {
    enum { USUAL_MEGABYTES = 768 };
    size_t wanted = jobs_from(call), each = options->caps.megabytes;
    size_t fitting = options->megabytes / (each ? each : USUAL_MEGABYTES);
    if (wanted <= fitting || wanted == 1)
        return wanted;
    fitting += fitting == 0;
    if (option_value(call, "jobs"))
        note("there is free memory for -j %zu only", fitting);
    return fitting;
}

/* Three quarters of the free memory are for the tests, and an eighth for their private layers. The
 * rest is for what a mutant takes between two readings of its memory. */
isolation isolation_from(const invocation *call, const char *root, source_files mutated,
                         trial_options *options) {
    size_t megabytes = available_resources().megabytes;
    name_list writable = writable_from(call, root, mutated);
    options->megabytes = 1 + megabytes / 4 * 3;
    options->workers = writable.count > 0 ? 1 : workers_from(call, options);
    return (isolation){method_from(call), writable,
                       .layer_megabytes = 4 + megabytes / 8 / options->workers};
}
