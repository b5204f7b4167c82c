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

static const char *replaced(const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    return at ? format("%.*s%s%s", (int)(at - text), text, new,
                       replaced(at + strlen(old), old, new))
              : text;
}

static const char *text_of_file(project *project, const project_file *file) {
    sx_text text = text_of("");
    hash_of_file(path_in(project->snapshot->copy, file->path), &text);
    PUSH(project->study_inputs, format("%c%s", INPUT_FILE, path_in(project->root, file->path)));
    return string_of(text);
}

/* Gives a file's text with all that it includes. Its paths are from the Makefile.am's folder. */
static const char *whole_text_of(project *project, const project_file *makefile,
                                 const project_file *file, int levels) {
    const char *top = folder_of(makefile->path),
               *own = path_from_folder(top, folder_of(file->path));
    const char *names[][2] = {{"%D%", own},
                              {"%reldir%", own},
                              {"$(srcdir)", "."},
                              {"$(top_srcdir)", path_from_folder(top, "")}};
    const char *text = with_lines_joined(text_of(text_of_file(project, file)));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        text = replaced(text, names[i][0], names[i][1]);
    buffer whole = {0};
    for (char *rest = string_of(text_of(text)), *line; (line = strsep(&rest, "\n"));) {
        char *path = line + strlen("include");
        const project_file *included =
            levels > 0 && matches_one_of(line, "include[[:blank:]]*[![:space:]]*")
                ? file_beside(project, makefile, strtok_r(path, " \t\r", &path))
                : NULL;
        put_format(&whole, "%s\n",
                   included ? whole_text_of(project, makefile, included, levels - 1) : line);
    }
    return buffer_text(&whole).bytes;
}

/* Guile's own tests end in .test, as may a shell's. */
static bool holds_scheme(project *project, const project_file *file) {
    const char *text = has_extension(file->path, ".test") ? text_of_file(project, file) : "";
    return is_scheme(file) || matches_one_of(text + strspn(text, " \t\r\n"), "[;\\(]*");
}

static void add_automake_tests(project *project, const project_file *makefile, file_list *tests) {
    enum { MOST_LEVELS = 4 };
    const char *text = whole_text_of(project, makefile, makefile, MOST_LEVELS);
    const char *folder = folder_of(makefile->path);
    name_list names = words_of_variable(text, "TESTS", MOST_LEVELS);
    name_list failing = words_of_variable(text, "XFAIL_TESTS", MOST_LEVELS);
    size_t before = tests->count;
    for (size_t i = 0; i < names.count; i++) {
        project_file *test = file_beside(project, makefile, names.items[i]);
        if (has_name(failing, names.items[i]))
            continue;
        if (test && holds_scheme(project, test)) {
            test->settings.folder = folder;
            PUSH(*tests, test);
        } else {
            PUSH(project->tests_not_run, format("%s of %s", names.items[i], makefile->path));
        }
    }
    for (size_t i = 0; tests->count > before && i < project->files.count; i++)
        project->files.items[i]->settings.is_unlisted |=
            !*folder || path_within(folder, project->files.items[i]->path);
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
    if (hall && hall->source)
        add_hall_tests(project, hall->source->forms, "", &tests);
    return tests;
}
