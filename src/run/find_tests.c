/* Finds a project's language, its test files, and the runners for them. */
#include "os/progress.h"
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

static void add_once(name_list *tests, name_list excluded, const char *path) {
    if (!matches_any_glob(excluded, path) && !has_name(*tests, path))
        PUSH(*tests, path);
}

static bool is_under(const char *folder, const char *path) {
    return *folder ? path_within(folder, path) != NULL : path[0] != '/';
}

/* A file that may hold no tests is worth trying only if it may load a mutant. */
static void add_found(test_suite *tests, const test_choice *choice, const project_file *file,
                      source_list mutated, bool is_asked_for) {
    bool is_sure = file->tests == HOLDS_TESTS;
    if (file->tests != NO_TEST &&
        ((is_sure && is_asked_for) || may_load_any_of(tests->project, file->path, mutated)))
        add_once(is_sure ? &tests->files : &tests->possible, choice->excluded, file->path);
}

static void add_named_tests(test_suite *tests, const test_choice *choice, source_list mutated) {
    const file_list *files = &tests->project->files;
    for (size_t i = 0; i < choice->named.count; i++) {
        const char *path = choice->named.items[i];
        bool is_file = !is_folder(path_in(tests->project->root, path));
        if (is_file)
            add_once(&tests->files, choice->excluded, path);
        for (size_t k = 0; !is_file && k < files->count; k++)
            if (is_under(path, files->items[k]->path))
                add_found(tests, choice, files->items[k], mutated, true);
    }
}

/* These are the tests under the paths to mutate, and those elsewhere that may load a mutant. */
static void add_tests_that_matter(test_suite *tests, const test_choice *choice,
                                  source_list mutated) {
    for (size_t i = 0; i < tests->project->files.count; i++) {
        const project_file *file = tests->project->files.items[i];
        if (is_under("", file->path) && !file->settings.is_unlisted)
            add_found(tests, choice, file, mutated,
                      has_name(choice->paths, "") || is_within_any(choice->paths, file->path));
    }
}

/* A command may start any language that the project has files of. */
static bool instrument_languages(project *project, const test_choice *choice, const language *owner,
                                 sx_error *error) {
    for (const language *const *next = choice->languages; *next; next++)
        if ((*next == owner || (choice->command && (*next)->fit(project) != FITS_NOT)) &&
            !(*next)->instrument(project, error))
            return false;
    return true;
}

/* Of those that fit best, the first serves. */
static const language *owner_of(const project *project, const test_choice *choice) {
    const language *owner = choice->chosen;
    language_fit best = FITS_NOT;
    for (const language *const *next = choice->languages; *next && !choice->chosen; next++) {
        language_fit fit = (*next)->fit(project);
        owner = fit > best ? *next : owner;
        best = fit > best ? fit : best;
    }
    return owner;
}

static const char *other_choices(const project *project, const test_choice *choice,
                                 const language *owner) {
    buffer words = {0};
    for (const language *const *next = choice->languages; *next && !choice->chosen; next++)
        if (*next != owner && (*next)->scheme && (*next)->fit(project) >= FITS_POSSIBLY)
            put_format(&words, "%s`--scheme %s`", words.length > 0 ? " or " : "", (*next)->name);
    return words.length > 0 ? format("%s may fit too", words.bytes) : NULL;
}

void note_tests(const test_suite *tests) {
    if (tests->command || !tests->language->command_line || tests->files.count == 0)
        return;
    bool is_one = tests->files.count == 1;
    const char *first = tests->files.items[0];
    note("%s as `%s`%s%s",
         is_one ? "the tests run" : format("%zu test files run", tests->files.count),
         tests->language->command_line(tests->project, first, is_one ? NULL : "FILE"),
         tests->other_choices ? "; " : "", tests->other_choices ? tests->other_choices : "");
    for (size_t i = 0; i < tests->project->tests_not_run.count; i++)
        note("%s is not run, as it is no Scheme file; `-- make check` would run all",
             tests->project->tests_not_run.items[i]);
}

/* A command may do anything with a source, so there the bytes count. */
void outline_files(project *project, const test_choice *choice) {
    const language *owner = owner_of(project, choice);
    if (owner && owner->outline && !choice->command)
        owner->outline(project);
}

bool find_tests(project *project, const test_choice *choice, source_list mutated, test_suite *tests,
                run_error *error) {
    static const runner *const only_command[] = {&command_runner, NULL};
    const language *owner = owner_of(project, choice);
    sx_error cause;
    if ((owner && !owner->study(project, &cause)) ||
        !instrument_languages(project, choice, owner, &cause))
        return fail_run(error, &cause);
    *tests = (test_suite){owner, .project = project, .command = choice->command,
                          .runners = only_command};
    if (owner && !choice->command) {
        (choice->named.count > 0 ? add_named_tests : add_tests_that_matter)(tests, choice, mutated);
        tests->runners = owner->runners;
        tests->other_choices = other_choices(project, choice, owner);
    }
    for (size_t i = 0; i < tests->files.count && !tests->may_load_mutant; i++)
        tests->may_load_mutant = may_load_any_of(project, tests->files.items[i], mutated);
    while (choice->first_runner && tests->runners[1] &&
           strcmp(tests->runners[0]->name, choice->first_runner) != 0)
        tests->runners++;
    return true;
}
