#include "cli/one_run.h"

#include <unistd.h>

#include "base/file.h"
#include "os/progress.h"

run_end end_with(run_error error) {
    note("%s", error.message);
    write_all(STDERR_FILENO, text_of(error.details ? error.details : ""));
    return (run_end){error.is_in_tests ? STATUS_CANNOT_JUDGE : STATUS_BAD_INPUT, error.message,
                     error.unmutated};
}

bool all_exist(name_list paths, run_error *error) {
    sx_error cause;
    for (size_t i = 0; i < paths.count; i++)
        if (access(split_lines(paths.items[i], &(line_range){0}), F_OK) != 0 &&
            !io_error(&cause, paths.items[i]))
            return fail_run(error, &cause);
    return true;
}

run_end run_with(const invocation *call, run_request request, name_list tests, const char *out) {
    run_error error;
    bool has_unread = false;
    if (!all_exist(tests, &error))
        return end_with(error);
    request.out = out;
    add_tests(call, &request, tests);
    bool is_done = run_mutants(&request, &has_unread, &error);
    if (!is_done && error.may_be_in_view && request.isolation.method == BY_NAMESPACES &&
        can_confine(BY_LANDLOCK, &(sx_error){0})) {
        note("the tests fail with an error that namespaces can cause, so Landlock is tried");
        request.isolation.method = BY_LANDLOCK;
        is_done = run_mutants(&request, &has_unread, &error);
    }
    return is_done ? (run_end){has_unread ? STATUS_BAD_INPUT : STATUS_DONE, NULL, NULL}
                   : end_with(error);
}
