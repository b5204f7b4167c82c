/* Finds the test files and the collections of a Racket project. */
#include <math.h>
#include <stdlib.h>

#include "analysis/analysis.h"
#include "base/embed.h"
#include "base/file.h"
#include "racket/racket.h"
#include "racket/units.h"

EMBED(survey_source, "src/racket/survey.rkt")

#define TEST_LIBRARIES                                                                             \
    "rackunit rackunit/text-ui typed/rackunit rackunit/log rackunit/chk chk rackcheck "            \
    "tests/eli-tester srfi/64 srfi/78 check-equal? test-case test-equal"

static bool has_test_submodule(const sx_node *forms) {
    for (size_t i = 0; i < sx_length(forms); i++) {
        const sx_node *form = sx_item(forms, i);
        if ((sx_is_one_of(sx_item(form, 0), "module module* module+") &&
             sx_is_symbol(sx_item(form, 1), "test")) ||
            (sx_is_form(form, "begin") && has_test_submodule(form)))
            return true;
    }
    return false;
}

bool tests_itself(const sx_source *source) {
    return has_test_submodule(source->forms) || mentions_any(source->forms, TEACHING_CHECKS) ||
           (mentions_any(source->forms, "check-within") &&
            !mentions_any(source->forms, TEST_LIBRARIES));
}

static bool would_run(const project_file *file) {
    return has_extension(file->path, ".rkt .ss .scm .scrbl") && *file_name_of(file->path) != '.' &&
           strcmp(file_name_of(file->path), "info.rkt") != 0 &&
           (!file->source || file->source->language);
}

/* These must pass. A file without a tree has another syntax, or a fault that running it will show.
 */
static bool surely_holds_tests(const project_file *file) {
    if (strstr(format("/%s", file->path), "/."))
        return false;
    if (!file->source)
        return has_extension(file->path, ".rkt") &&
               (has_test_name(file->path) || text_contains(file->text, "(module+ test"));
    const analysis *analysis = analyse(file->source);
    return tests_itself(file->source) || is_test_file(analysis) || has_test_code(analysis) ||
           mentions_any(file->source->forms, TEST_LIBRARIES);
}

/* A package needs no info.rkt: its collection is then named after its folder. */
static bool requires_own_name(const sx_node *node, const char *name, bool is_in_require) {
    for (size_t i = 0; i < sx_length(node); i++)
        if (requires_own_name(sx_item(node, i), name, is_in_require || sx_is_form(node, "require")))
            return true;
    return is_in_require && sx_is_symbol(node, NULL) &&
           path_within(name, string_of(sx_text_of(node)));
}

/* Adds each folder that has an info.rkt. Returns false if the project is no package. */
static bool add_info_folders(name_list *arguments, const project *project) {
    bool is_package = false;
    for (size_t i = 0; i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        const char *place = path_in(project->root, file->path);
        bool is_info = file->path[0] != '/' && text_ends_with(text_of(place), "/info.rkt");
        if (is_info)
            PUSH(*arguments, folder_of(place));
        is_package = is_package || is_info ||
                     (file->source &&
                      requires_own_name(file->source->forms, file_name_of(project->root), false));
    }
    return is_package;
}

/* Returns what survey.rkt says, which is nothing unless the project is a package. */
static char *survey(project *project) {
    const private_folder addons = {"PLTADDONDIR", "addons", .is_input = true};
    snapshot *snapshot = project->snapshot;
    const char *script = path_in(snapshot->scratch, "survey.rkt");
    name_list arguments = {0};
    PUSH(arguments, project->root);
    PUSH(arguments, path_in(snapshot->folder, TOP_FOLDER));
    PUSH(arguments, path_in(snapshot->folder, addons.name));
    PUSH(arguments, has_own_path(snapshot) ? "own-path" : "moved");
    buffer said = {0};
    sx_error error;
    process_outcome outcome = {0};
    if (add_info_folders(&arguments, project) && write_file(script, survey_source(), &error))
        run_program(&(program){script_command(script, arguments), .talks = true,
                               .is_observed = true, .reads_by_getenv = true},
                    (caps){0}, &outcome, &said, &error);
    project->study_inputs = outcome.inputs;
    if (is_folder(path_in(snapshot->folder, addons.name)))
        PUSH(snapshot->private_folders, addons);
    return string_of(buffer_text(&said));
}

/* Takes a line about the test file that was named last. */
static void take_setting(test_settings *settings, const char *word, const char *value) {
    if (strcmp(word, "argument") == 0)
        PUSH(settings->arguments, value);
    if (strcmp(word, "timeout") == 0)
        settings->seconds = isfinite(strtod(value, NULL)) ? strtod(value, NULL) : 0;
    settings->takes_lock |= strcmp(word, "lock") == 0 && strcmp(value, "#f") != 0;
}

void find_test_files(project *project) {
    name_list omitted = {0}, included = {0};
    project_file *named = NULL;
    for (char *said = survey(project), *line; (line = strsep(&said, "\n"));) {
        const char *word = strsep(&line, " ");
        if (strcmp(word, "omit") == 0)
            PUSH(omitted, line);
        if (strcmp(word, "include") == 0)
            PUSH(included, line);
        if (strcmp(word, "collection") == 0) {
            const char *name = strsep(&line, " ");
            PUSH(project->collections, (collection){name, line});
        }
        if (strcmp(word, "test") == 0)
            named = path_within(project->root, line)
                        ? file_at(project, path_within(project->root, line))
                        : NULL;
        if (named)
            take_setting(&named->settings, word, line);
    }
    for (size_t i = 0; i < project->files.count; i++) {
        project_file *file = project->files.items[i];
        const char *place = path_in(project->root, file->path);
        bool is_included = is_within_any(included, place) || file->settings.arguments.count > 0;
        if (!is_within_any(omitted, place) && (is_included || would_run(file)))
            file->tests = is_included || surely_holds_tests(file) ? HOLDS_TESTS : MAY_HOLD_TESTS;
    }
}
