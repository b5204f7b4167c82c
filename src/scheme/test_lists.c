/* Reads the lists of tests that a project keeps for Automake or for Hall. */
#include "process/inputs.h"
#include "scheme/scheme.h"

/* A variable may be set more than once, as under conditions, and then has all those words. */
static name_list words_of_variable(const char *makefile, const char *name, int levels) {
    name_list words = {0};
    for (char *rest = string_of(text_of(makefile)), *line; (line = strsep(&rest, "\n"));) {
        char *value = line + strspn(line, " ");
        if (!text_starts_with(text_of(value), name))
            continue;
        value += strlen(name);
        value += strspn(value, " \t+:?");
        if (*value++ != '=')
            continue;
        *strchrnul(value, '#') = '\0';
        for (const char *word; (word = strtok_r(value, " \t\r", &value));) {
            bool is_variable = levels > 0 && matches_one_of(word, "$(*) ${*}");
            name_list inner =
                is_variable
                    ? words_of_variable(makefile, string_of((sx_text){word + 2, strlen(word) - 3}),
                                        levels - 1)
                    : (name_list){&word, 1, 1};
            for (size_t i = 0; i < inner.count; i++)
                PUSH(words, inner.items[i]);
        }
    }
    return words;
}

static const char *with_lines_joined(sx_text text) {
    char *joined = string_of(text);
    for (char *at = joined; (at = strchr(at, '\\')); at++) {
        size_t length = at[1] == '\r' ? 3 : 2;
        if (at[length - 1] == '\n')
            memset(at, ' ', length);
    }
    return joined;
}

static void add_automake_tests(project *project, const project_file *makefile, file_list *tests) {
    enum { MOST_LEVELS = 4 };
    sx_text text = text_of("");
    hash_of_file(path_in(project->snapshot->copy, makefile->path), &text);
    PUSH(project->study_inputs, format("%c%s", INPUT_FILE, path_in(project->root, makefile->path)));
    const char *joined = with_lines_joined(text);
    name_list names = words_of_variable(joined, "TESTS", MOST_LEVELS);
    name_list failing = words_of_variable(joined, "XFAIL_TESTS", MOST_LEVELS);
    for (size_t i = 0; i < names.count; i++) {
        project_file *test = file_beside(project, makefile, names.items[i]);
        if (test && is_scheme(test) && !has_name(failing, names.items[i])) {
            test->settings.folder = folder_of(makefile->path);
            PUSH(*tests, test);
        }
    }
}

/* A folder is "" outside (tests ...). */
static void add_hall_tests(const project *project, const sx_node *node, const char *folder,
                           file_list *tests) {
    const char *name =
        sx_is(sx_item(node, 1), SX_STRING) ? string_of(node_text(node->items[1])) : "";
    if (sx_is_form(node, "tests"))
        folder = ".";
    else if (*folder && sx_is_form(node, "directory"))
        folder = format("%s/%s", folder, name);
    project_file *test = *folder && sx_is_form(node, "scheme-file")
                             ? file_at(project, tidy_path(format("%s/%s.scm", folder, name)))
                             : NULL;
    if (test && is_scheme(test))
        PUSH(*tests, test);
    for (size_t i = 0; i < sx_length(node); i++)
        add_hall_tests(project, node->items[i], folder, tests);
}

file_list listed_tests(project *project) {
    file_list tests = {0};
    for (size_t i = 0; i < project->files.count; i++)
        if (strcmp(file_name_of(project->files.items[i]->path), "Makefile.am") == 0)
            add_automake_tests(project, project->files.items[i], &tests);
    const project_file *hall = file_at(project, "hall.scm");
    if (tests.count == 0 && hall && hall->source)
        add_hall_tests(project, hall->source->forms, "", &tests);
    return tests;
}
