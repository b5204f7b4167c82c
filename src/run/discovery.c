#include "run/discovery.h"

#include "base/embed.h"
#include "base/file.h"
#include "os/process.h"
#include "run/script.h"

EMBED(survey_source, "src/run/survey.rkt")

#define TEACHING_CHECKS                                                                            \
    "check-expect check-random check-satisfied check-error check-member-of check-range"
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

bool is_named_like_test(const char *path) {
    return matches_one_of(format("/%s", path), "*/test/* */tests/* */test.* */tests.* "
                                               "*[-_]test.* *[-_]tests.* */test[-_]* */tests[-_]*");
}

static bool holds_tests(const project_file *file) {
    const sx_source *source = file->source;
    if (!has_extension(file->path, ".rkt .ss .scm") || strstr(format("/%s", file->path), "/.") ||
        text_ends_with(text_of(format("/%s", file->path)), "/info.rkt"))
        return false;
    if (!source) /* another syntax, or a fault that running it will show */
        return has_extension(file->path, ".rkt") &&
               (is_named_like_test(file->path) || text_contains(file->text, "(module+ test"));
    return source->language && (tests_itself(source) || is_named_like_test(file->path) ||
                                mentions_any(source->forms, TEST_LIBRARIES));
}

name_list tests_under(const project *project, const test_wishes *wishes, const char *path) {
    name_list tests = {0};
    const char *top = path_in(project->root, path);
    if (!is_folder(top))
        PUSH(tests, path);
    for (size_t i = 0; is_folder(top) && i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        const char *place = path_in(project->root, file->path);
        if (path_within(top, place) && !is_within_any(wishes->omitted, place) &&
            (holds_tests(file) || is_within_any(wishes->included, place)))
            PUSH(tests, file->path);
    }
    return tests;
}

/* A package needs no info.rkt: its collection is then named after its folder. */
static bool requires_own_name(const sx_node *node, const char *name, bool is_in_require) {
    for (size_t i = 0; i < sx_length(node); i++)
        if (requires_own_name(sx_item(node, i), name, is_in_require || sx_is_form(node, "require")))
            return true;
    return is_in_require && sx_is_symbol(node, NULL) &&
           path_within(name, string_of(sx_text_of(node)));
}

/* False if the project is no package. */
static bool add_info_folders(name_list *arguments, const project *project) {
    bool is_package = false;
    for (size_t i = 0; i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        const char *place = path_in(project->root, file->path);
        bool is_info = file->path[0] != '/' && text_ends_with(text_of(place), "/info.rkt");
        if (is_info)
            PUSH(*arguments, folder_of(place));
        is_package = is_package || is_info ||
                     (file->source && requires_own_name(file->source->forms,
                                                        strrchr(project->root, '/') + 1, false));
    }
    return is_package;
}

static test_wishes heed(project *project, char *said) {
    test_wishes wishes = {0};
    for (char *line; (line = strsep(&said, "\n"));) {
        const char *word = strsep(&line, " ");
        if (strcmp(word, "omit") == 0)
            PUSH(wishes.omitted, line);
        if (strcmp(word, "include") == 0)
            PUSH(wishes.included, line);
        if (strcmp(word, "collection") == 0) {
            const char *name = strsep(&line, " ");
            PUSH(project->collections, (collection){name, line});
        }
    }
    return wishes;
}

test_wishes survey_project(project *project) {
    const snapshot *snapshot = project->snapshot;
    const char *script = path_in(snapshot->scratch, "survey.rkt");
    name_list arguments = {0};
    PUSH(arguments, project->root);
    PUSH(arguments, path_in(snapshot->folder, TOP_FOLDER));
    PUSH(arguments, path_in(snapshot->folder, ADDON_FOLDER));
    PUSH(arguments, has_own_path(snapshot) ? "own-path" : "moved");
    bool is_package = add_info_folders(&arguments, project);
    buffer said = {0};
    process_outcome outcome;
    sx_error error;
    if (is_package && write_file(script, survey_source(), &error))
        run_program(&(program){.arguments = script_command(script, arguments), .talks = true},
                    (caps){0}, &outcome, &said, &error);
    return heed(project, string_of(buffer_text(&said)));
}
