/* Guile as a language. Any Guile that the tests start loads the adapter, which is the first
 * init.scm on its load path. */
#include <stdlib.h>

#include "base/embed.h"
#include "guile/guile.h"
#include "scheme/scheme.h"

EMBED(adapter_source, "src/guile/init.scm")
EMBED(expanding_ahead, "src/guile/ahead.scm")
EMBED(worker_prelude, "src/guile/prelude.scm")

static language_fit fit(const project *project) {
    scheme_kinds kinds = kinds_in(project);
    if (kinds.all == 0)
        return FITS_NOT;
    if (kinds.guile + kinds.r7rs > 0)
        return kinds.guile + kinds.r7rs >= kinds.chez ? FITS_LIKELY : FITS_POSSIBLY;
    return kinds.chez > 0 || !is_installed("guile") ? FITS_UNLIKELY : FITS_POSSIBLY;
}

/* Each standard changes the reader, which Guile's own modules may not bear. */
static name_list launcher(const project *project, name_list load_path) {
    scheme_kinds kinds = kinds_of(project);
    name_list words = {0};
    PUSH(words, "guile");
    PUSH(words, "--no-auto-compile");
    if (kinds.guile == 0 && kinds.r7rs + kinds.r6rs > 0)
        PUSH(words, kinds.r7rs > 0 ? "--r7rs" : "--r6rs");
    bool adds_sls = kinds.sls > 0 && kinds.guile + kinds.r7rs > 0;
    const char *extensions[] = {kinds.sld > 0 && kinds.guile > 0 ? ".sld" : NULL,
                                adds_sls ? ".sls" : NULL, adds_sls ? ".guile.sls" : NULL};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (extensions[i]) {
            PUSH(words, "-x");
            PUSH(words, extensions[i]);
        }
    for (size_t i = 0; i < load_path.count; i++) {
        PUSH(words, "-L");
        PUSH(words, load_path.items[i]);
    }
    return words;
}

static sx_text worker_script(sx_text worker) {
    return text_of(format("%s%s%s(start-worker)\n", worker_prelude().bytes, expanding_ahead().bytes,
                          worker.bytes));
}

static const char *script_option(const project_file *file) {
    (void)file;
    return "-s";
}

static const scheme guile = {true, launcher, script_option, worker_script};

static bool study(project *project, sx_error *error) {
    (void)error;
    study_scheme(project, &guile);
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
    return test_program(t, path,
                        words_for_test(t->setting->tests.project, t->workspace->root, path));
}

const language guile_language = {"guile",
                                 SX_GUILE,
                                 "guile guile-3.0 guile3",
                                 fit,
                                 study,
                                 instrument,
                                 tests_itself_in_scheme,
                                 scheme_runners,
                                 test_driver,
                                 .suggest = suggest_srfi_64,
                                 &guile,
                                 .command_line = scheme_command_line};
