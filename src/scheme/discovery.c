/* Finds a Scheme project's test files, and how each is run. */
#include "analysis/analysis.h"
#include "report/quote.h"
#include "scheme/scheme.h"

/* Only Guile has this name for the library. */
static bool imports_srfi_64(const sx_node *node) {
    for (size_t i = 0; i < sx_length(node); i++)
        if (imports_srfi_64(sx_item(node, i)))
            return true;
    return sx_is_form(node, "srfi") && sx_is_symbol(sx_item(node, 1), "srfi-64");
}

bool tests_itself_in_scheme(const sx_source *source) {
    return imports_srfi_64(source->forms) && !is_test_file(analyse(source));
}

/* A file may get its checks through a module of its own, or be meant for another Scheme. */
static void mark_by_text(project_file *file) {
    if (!is_scheme(file) || strstr(format("/%s", file->path), "/.") ||
        matches_one_of(file->path, "build-aux/*"))
        return;
    const analysis *analysis = analyse(file->source);
    if (has_test_code(analysis) || is_test_file(analysis))
        file->tests = has_test_code(analysis) && imports_srfi_64(file->source->forms)
                          ? HOLDS_TESTS
                          : MAY_HOLD_TESTS;
}

/* What a test file loads may be no test on its own. If one file is left, it must be the tests. */
static void mark_loaded(const project *project) {
    bool *is_loaded = NEW_ARRAY(bool, project->files.count);
    for (size_t i = 0; i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        for (size_t k = 0; file->tests != NO_TEST && k < file->runs.count; k++)
            is_loaded[file->runs.items[k]->number] = true;
    }
    file_list left = {0};
    for (size_t i = 0; i < project->files.count; i++) {
        project_file *file = project->files.items[i];
        if (file->tests != NO_TEST && is_loaded[i])
            file->tests = MAY_HOLD_TESTS;
        else if (file->tests != NO_TEST)
            PUSH(left, file);
    }
    if (left.count == 1)
        left.items[0]->tests = HOLDS_TESTS;
}

/* Whether it loads a file that is there from its own folder, and not from the root. */
static bool loads_from_own_folder(const project *project, const project_file *file,
                                  const sx_node *node) {
    if (sx_is_one_of(sx_item(node, 0), "load primitive-load include") &&
        sx_is(sx_item(node, 1), SX_STRING)) {
        const char *path = string_of(node_text(node->items[1]));
        return file_beside(project, file, path) && !file_at(project, tidy_path(path));
    }
    for (size_t i = 0; i < sx_length(node); i++)
        if (loads_from_own_folder(project, file, node->items[i]))
            return true;
    return false;
}

/* A library is found through the load path, so a file's text does not tell all that it loads. Guile
 * loads a file from beside the one that names it, wherever it runs. */
void study_scheme(project *project, const scheme *scheme) {
    find_libraries(project, scheme);
    for (size_t i = 0; i < project->files.count; i++) {
        project_file *file = project->files.items[i];
        file->may_load_any = true;
        if (!is_scheme(file))
            continue;
        renew_time(project, file);
        mark_by_text(file);
        if (!scheme->has_r7rs && loads_from_own_folder(project, file, file->source->forms))
            file->settings.folder = folder_of(file->path);
    }
    mark_loaded(project);
    file_list listed = listed_tests(project);
    for (size_t i = 0; i < listed.count; i++) {
        listed.items[i]->tests = HOLDS_TESTS;
        listed.items[i]->settings.is_unlisted = false;
    }
}

const char *folder_of_test(const project *project, const char *path) {
    const project_file *file = file_at(project, path);
    return file && file->settings.folder ? file->settings.folder : "";
}

name_list words_for_test(const project *project, const char *root, const char *path) {
    const scheme *scheme = scheme_of(project);
    const char *folder = folder_of_test(project, path);
    name_list words = scheme->launcher(project, load_path_of(project, root, folder));
    name_list preloads = preloads_of(project, path);
    for (size_t i = 0; i < preloads.count; i++) {
        PUSH(words, "-l");
        PUSH(words, path_from_folder(folder, preloads.items[i]));
    }
    PUSH(words, scheme->script_option(file_at(project, path)));
    PUSH(words, path_from_folder(folder, path));
    return words;
}

const char *scheme_command_line(const project *project, const char *path, const char *shown) {
    name_list words = words_for_test(project, NULL, path);
    buffer command = {0};
    if (*folder_of_test(project, path))
        put_format(&command, "cd %s && ", path_as_operand(folder_of_test(project, path)));
    for (size_t i = 0; i + 1 < words.count; i++)
        put_format(&command, "%s ", shell_word(words.items[i]));
    put_string(&command, shown ? shown : shell_word(words.items[words.count - 1]));
    return buffer_text(&command).bytes;
}

program test_program(const cold_trial *t, const char *path, name_list words) {
    PUSH(words, NULL);
    program made = program_in(t->workspace, words.items);
    made.folder = path_in(made.folder, folder_of_test(t->setting->tests.project, path));
    made.reads_by_getenv = true;
    made.is_notable = speaks_of_failure;
    return with_events(t->workspace, made);
}
