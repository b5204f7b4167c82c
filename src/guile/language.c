/* Finds a Guile project's SRFI 64 files, and runs each with a new Guile. Any Guile that the tests
 * start loads the adapter, which is the first init.scm on its load path. */
#include <stdlib.h>

#include "analysis/analysis.h"
#include "base/embed.h"
#include "base/file.h"
#include "guile/guile.h"

EMBED(adapter_source, "src/guile/init.scm")

static bool is_scheme(const project_file *file) {
    return file->source && sx_source_dialect(file->source) != SX_RACKET;
}

static bool owns(const project *project) {
    for (size_t i = 0; i < project->files.count; i++)
        if (is_scheme(project->files.items[i]))
            return true;
    return false;
}

/* Only Guile has this name for the library. */
static bool imports_srfi_64(const sx_node *node) {
    for (size_t i = 0; i < sx_length(node); i++)
        if (imports_srfi_64(sx_item(node, i)))
            return true;
    return sx_is_form(node, "srfi") && sx_is_symbol(sx_item(node, 1), "srfi-64");
}

static bool tests_itself(const sx_source *source) {
    return imports_srfi_64(source->forms) && !is_test_file(analyse(source));
}

/* A module is found through the load path, so its name does not tell its file. */
static bool study(project *project, sx_error *error) {
    (void)error;
    for (size_t i = 0; i < project->files.count; i++) {
        project_file *file = project->files.items[i];
        file->may_load_any = true;
        file->tests = is_scheme(file) && !strstr(format("/%s", file->path), "/.") &&
                              imports_srfi_64(file->source->forms) &&
                              has_test_code(analyse(file->source))
                          ? HOLDS_TESTS
                          : NO_TEST;
    }
    return true;
}

static bool instrument(project *project, sx_error *error) {
    snapshot *snapshot = project->snapshot;
    const char *folder = path_in(snapshot->folder, "guile"), *others = getenv("GUILE_LOAD_PATH");
    PUSH(snapshot->private_folders, (private_folder){"GUILE_LOAD_PATH", "guile",
                                                     .after = others ? format(":%s", others) : ""});
    return make_folders(folder, error) &&
           write_file(path_in(folder, "init.scm"), adapter_source(), error);
}

static program test_driver(const cold_trial *t, const char *path) {
    const char *words[] = {"guile", "--no-auto-compile", "-L", ".", "-s", path, NULL};
    program guile = program_in(t->workspace, memcpy(sx_alloc(sizeof words), words, sizeof words));
    guile.reads_by_getenv = true;
    return with_events(t->workspace, guile);
}

static const runner *const runners[] = {&test_file_runner, NULL};

const language guile_language = {
    SX_GUILE, "guile guile-3.0 guile3",  owns, study, instrument, tests_itself,
    runners,  .test_driver = test_driver};
