/* Puts Racket's parts together as a language. */
#include "base/file.h"
#include "racket/racket.h"

static language_fit fit(const project *project) {
    for (size_t i = 0; i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        if (has_extension(file->path, ".rkt .rktl") || (file->source && file->source->language))
            return FITS_LIKELY;
    }
    return FITS_NOT;
}

static bool study(project *project, sx_error *error) {
    (void)error;
    for (size_t i = 0; i < project->files.count; i++)
        if (has_extension(project->files.items[i]->path, ".rkt"))
            renew_time(project, project->files.items[i]);
    find_test_files(project);
    find_dependencies(project);
    return true;
}

static const runner *const runners[] = {&schemata_runner, &fork_runner, &test_file_runner, NULL};

const language racket_language = {"racket",
                                  SX_RACKET,
                                  "racket raco",
                                  fit,
                                  study,
                                  instrument,
                                  tests_itself,
                                  runners,
                                  test_driver,
                                  compile_error,
                                  advice_to_install,
                                  outline_project,
                                  context_of,
                                  .suggest = suggest_checks,
                                  .previewer = &racket_previewer,
                                  .grader = &racket_grader};
