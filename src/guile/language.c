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

/* Marks the files that it loads by path, which may be no tests on their own. */
static void find_loaded(const project *project, project_file *file, const sx_node *node) {
    const sx_node *name = sx_item(node, 1);
    if (sx_is_one_of(sx_item(node, 0),
                     "load include primitive-load load-from-path include-from-path") &&
        sx_is(name, SX_STRING)) {
        const char *path = string_of(sx_text_of(name));
        project_file *loaded = file_beside(project, file, path);
        if (loaded || (loaded = file_at(project, tidy_path(path)))) {
            PUSH(file->runs, loaded);
            loaded->tests = loaded->tests == NO_TEST ? NO_TEST : MAY_HOLD_TESTS;
        }
    }
    for (size_t i = 0; i < sx_length(node); i++)
        find_loaded(project, file, sx_item(node, i));
    file->test_runs = file->runs;
}

/* A file may get its checks through a module of its own, or be meant for another Scheme. A module
 * is found through the load path, so its name does not tell its file. */
static bool study(project *project, sx_error *error) {
    (void)error;
    for (size_t i = 0; i < project->files.count; i++) {
        project_file *file = project->files.items[i];
        file->may_load_any = true;
        if (!is_scheme(file) || strstr(format("/%s", file->path), "/."))
            continue;
        const analysis *analysis = analyse(file->source);
        if (has_test_code(analysis) || is_test_file(analysis))
            file->tests = has_test_code(analysis) && imports_srfi_64(file->source->forms)
                              ? HOLDS_TESTS
                              : MAY_HOLD_TESTS;
    }
    for (size_t i = 0; i < project->files.count; i++)
        if (project->files.items[i]->tests != NO_TEST)
            find_loaded(project, project->files.items[i], project->files.items[i]->source->forms);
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
    const char *words[] = {
        "guile", "--no-auto-compile", "-L", ".", "-x", ".sld", "-x", ".sls", "-s", path, NULL};
    program guile = program_in(t->workspace, memcpy(sx_alloc(sizeof words), words, sizeof words));
    guile.reads_by_getenv = true;
    return with_events(t->workspace, guile);
}

static const runner *const runners[] = {&test_file_runner, NULL};

const language guile_language = {
    SX_GUILE, "guile guile-3.0 guile3",  owns, study, instrument, tests_itself,
    runners,  .test_driver = test_driver};
