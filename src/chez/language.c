/* Chez Scheme as a language. A test file runs through a script that holds the adapter. */
#include <stdlib.h>

#include "base/embed.h"
#include "chez/chez.h"
#include "scheme/scheme.h"

EMBED(adapter_source, "src/chez/adapter.ss")
EMBED(worker_prelude, "src/chez/prelude.ss")
EMBED(worker_ending, "src/chez/ending.ss")

#define DRIVER_NAME "chez-driver.ss"

/* MIT Scheme is also installed as `scheme`, so that name comes last. */
static const char *program_name(void) {
    return is_installed("chezscheme") ? "chezscheme" : is_installed("chez") ? "chez" : "scheme";
}

static language_fit fit(const project *project) {
    scheme_kinds kinds = kinds_in(project);
    if (kinds.all == 0)
        return FITS_NOT;
    if (kinds.chez > 0)
        return FITS_LIKELY;
    if (!is_installed(program_name()) || (kinds.r6rs == 0 && kinds.guile + kinds.r7rs > 0))
        return FITS_UNLIKELY;
    if (kinds.guile + kinds.r7rs > 0)
        return kinds.r6rs > kinds.guile ? FITS_POSSIBLY : FITS_UNLIKELY;
    return kinds.r6rs > 0 ? FITS_LIKELY : FITS_POSSIBLY;
}

/* The option replaces the user's folders, so they are added to it. */
static name_list launcher(const project *project, name_list load_path) {
    (void)project;
    buffer folders = {0};
    for (size_t i = 0; i < load_path.count; i++)
        put_format(&folders, "%s%s", i > 0 ? ":" : "", load_path.items[i]);
    if (getenv("CHEZSCHEMELIBDIRS"))
        put_format(&folders, ":%s", getenv("CHEZSCHEMELIBDIRS"));
    name_list words = {0};
    PUSH(words, program_name());
    PUSH(words, "--libdirs");
    PUSH(words, folders.bytes);
    return words;
}

static sx_text worker_script(sx_text worker) {
    return text_of(format(
        "%s%s(library (sxmut worker) \n"
        "(export expand-switch serve-trials reach active? in-region search watched-macro)\n"
        "(import (chezscheme) (sxmut adapter) (sxmut system))\n%s)\n%s",
        adapter_source().bytes, worker_prelude().bytes, worker.bytes, worker_ending().bytes));
}

/* A program sees only what it imports, so one without the base library is meant as a script. */
static const char *script_option(const project_file *file) {
    name_list imports = file && is_scheme(file) && has_extension(file->path, ".sps")
                            ? imported_names(file->source)
                            : (name_list){0};
    for (size_t i = 0; i < imports.count; i++)
        if (matches_one_of(imports.items[i], "rnrs rnrs/base chezscheme scheme"))
            return "--program";
    return "--script";
}

static const scheme chez = {false, launcher, script_option, worker_script};

static bool study(project *project, sx_error *error) {
    (void)error;
    study_scheme(project, &chez);
    return true;
}

static bool instrument(project *project, sx_error *error) {
    const char *call = "(let () (import (sxmut adapter))"
                       "  (run-test-file (cadr (command-line)) (caddr (command-line)) '()))";
    return write_file(shared_path(project->snapshot, DRIVER_NAME),
                      text_of(format("%s%s\n", adapter_source().bytes, call)), error);
}

static program test_driver(const cold_trial *t, const char *path) {
    const snapshot *snapshot = t->setting->snapshot;
    name_list words = words_for_test(t->setting->tests.project, t->workspace->root, path);
    const char *option = words.items[words.count - 2], *file = words.items[words.count - 1];
    words.count -= 2;
    PUSH(words, script_option(NULL));
    PUSH(words, path_for_tests(snapshot, shared_path(snapshot, DRIVER_NAME)));
    PUSH(words, option);
    PUSH(words, file);
    return test_program(t, path, words);
}

const language chez_language = {"chez",
                                SX_SCHEME,
                                "chezscheme chez scheme petite",
                                fit,
                                study,
                                instrument,
                                tests_itself_in_scheme,
                                scheme_runners,
                                test_driver,
                                .suggest = suggest_srfi_64,
                                &chez,
                                .command_line = scheme_command_line};
