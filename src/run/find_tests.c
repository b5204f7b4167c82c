/* Finds a project's language, its test files, and the runners for them. */
#include "run/stages.h"

static bool may_load_any_of(const project *project, const char *test, source_list sources) {
    const bool *is_loaded = files_loaded_by(project, test);
    for (size_t i = 0; i < sources.count; i++) {
        const project_file *file = file_at(project, sources.items[i]->name);
        if (!file || is_loaded[file->number])
            return true;
    }
    return false;
}

static void add_test(name_list *tests, name_list excluded, const char *path) {
    if (!matches_any_glob(excluded, path) && !has_name(*tests, path))
        PUSH(*tests, path);
}

static bool is_under(const char *folder, const char *path) {
    return *folder ? path_within(folder, path) != NULL : path[0] != '/';
}

static name_list named_tests(const project *project, const test_choice *choice) {
    name_list tests = {0};
    for (size_t i = 0; i < choice->named.count; i++) {
        const char *path = choice->named.items[i];
        bool is_file = !is_folder(path_in(project->root, path));
        if (is_file)
            add_test(&tests, choice->excluded, path);
        for (size_t k = 0; !is_file && k < project->files.count; k++)
            if (project->files.items[k]->holds_tests &&
                is_under(path, project->files.items[k]->path))
                add_test(&tests, choice->excluded, project->files.items[k]->path);
    }
    return tests;
}

/* These are the tests under the paths to mutate, and those elsewhere that may load a mutant. */
static name_list tests_that_matter(const project *project, const test_choice *choice,
                                   source_list mutated) {
    name_list tests = {0};
    for (size_t i = 0; i < project->files.count; i++) {
        const char *path = project->files.items[i]->path;
        if (project->files.items[i]->holds_tests && is_under("", path) &&
            (has_name(choice->paths, "") || is_within_any(choice->paths, path) ||
             may_load_any_of(project, path, mutated)))
            add_test(&tests, choice->excluded, path);
    }
    return tests;
}

bool find_tests(project *project, const test_choice *choice, source_list mutated, test_suite *tests,
                run_error *error) {
    static const runner *const only_command[] = {&command_runner, NULL};
    const language *const *owner = choice->languages;
    sx_error cause;
    while (*owner && !(*owner)->owns(project))
        owner++;
    if (*owner && !(*owner)->study(project, &cause))
        return fail_run(error, &cause);
    *tests = (test_suite){*owner, .command = choice->command, .runners = only_command};
    if (*owner && !choice->command) {
        tests->files = choice->named.count > 0 ? named_tests(project, choice)
                                               : tests_that_matter(project, choice, mutated);
        tests->runners = (*owner)->runners;
    }
    while (choice->first_runner && tests->runners[1] &&
           strcmp(tests->runners[0]->name, choice->first_runner) != 0)
        tests->runners++;
    if (tests->command || tests->files.count > 0)
        return true;
    *error = (run_error){
        "found no tests",
        "Name Racket test files with `--test PATH`, or give any test command after `--`.\n",
        .is_in_tests = true};
    return false;
}
