#include "grading/credit.h"

#include "base/error.h"
#include "grading/problems.h"

/* Whether each source is a student's module, whose checks sxmut would see or can find. */
static bool has_only_known_checks(const run_request *request) {
    const source_files *files = &request->choice.files;
    for (size_t i = 0; i < files->count; i++) {
        const sx_source *source = files->items[i].source;
        if (!source || !source->ignores_skips || !source->language ||
            assertion_lines(source).count > 0 ||
            mentions_any(source->forms, "rackunit/log raco/testing chk tests/eli-tester"))
            return false;
    }
    return !request->tests.command;
}

/* Without numbers, it asks of the run's first tests. */
static bool has_check(const results *run, const size_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_outside_tests(run->tests.items[numbers ? numbers[i] : i]))
            return true;
    return false;
}

const char *credit_only_checks(store *store, student *student, const run_request *request) {
    stored_run stored;
    sx_error error;
    if (!has_only_known_checks(request))
        return NULL;
    save_outcome(store, student, NULL); /* Only a current run can be loaded. */
    if (!load_folder(store->folder->path, &stored, &error))
        return error_text(&error);
    const results *run = &stored.results;
    for (size_t i = 0; i < run->files.count; i++)
        for (size_t k = 0; k < run->files.items[i].mutants.count; k++) {
            const result *mutant = &run->files.items[i].mutants.items[k];
            test_numbers killers = mutant->killed_by;
            if (killers.count > 0 && !has_check(run, killers.items, killers.count))
                prune_as_fatal(store, mutant->record.id);
        }
    return has_check(run, NULL, run->tests.count) ? NULL : NO_TESTS;
}
