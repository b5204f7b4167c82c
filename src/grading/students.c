#include "grading/students.h"

#include <unistd.h>

#include "analysis/analysis.h"
#include "grading/pages.h"

static const char *below(const char *top, const char *name) {
    return tidy_path(format("%s/%s", top, path_kept_below(name, "", "_")));
}

const char *page_folder(const char *name) { return below("each", name); }

static const char *home_of(const char *path, name_list all, name_list teacher) {
    const char *real = real_path(path);
    if (!real || is_folder(real) || holds_any(folder_of(real), teacher))
        return real;
    for (size_t i = 0; i < all.count; i++)
        if (path_within(folder_of(real), all.items[i]) && strcmp(all.items[i], real) != 0)
            return real;
    return folder_of(real);
}

student_list students_at(name_list paths, submission model, name_list teacher) {
    name_list real = {0};
    student_list students = {0};
    for (size_t i = 0; i < paths.count; i++)
        if (real_path(paths.items[i]))
            PUSH(real, real_path(paths.items[i]));
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        model.name = *tidy_path(path) ? tidy_path(path) : ".";
        bool is_repeated = false;
        for (size_t k = 0; k < students.count; k++)
            is_repeated |= strcmp(students.items[k].outcome.name, model.name) == 0;
        if (!is_repeated)
            PUSH(students,
                 (student){path, home_of(path, real, teacher),
                           below(model.has_solution ? TEACHER_FOLDER : "each", path), model});
    }
    return students;
}

/* A package may be installed, as one that another entry requires. */
name_list other_homes(student_list students, const student *own) {
    name_list homes = {0};
    for (const student *next = students.items; next < students.items + students.count; next++) {
        const char *home = next->home;
        bool is_nested = home && own && own->home &&
                         (path_within(home, own->home) || path_within(own->home, home));
        if (home && !is_nested &&
            (next->outcome.has_solution || !is_plain_file(path_in(home, "info.rkt"))))
            PUSH(homes, home);
    }
    return homes;
}

entry_list entries_of(student_list students) {
    entry_list entries = {0};
    for (const student *next = students.items; next < students.items + students.count; next++)
        PUSH(entries, (run_entry){next->outcome.name, next->folder,
                                  .problem = problem_line(&next->outcome)});
    return entries;
}

static void remove_from(const char *folder, const char *names) {
    for (sx_text name; is_output_folder(folder) && next_word(&names, &name);)
        remove_tree(joined_path(folder, name));
}

/* An earlier run may have left results in the student's folder, with the solution in them. */
static bool point_to_results(const char *folder, const student *student, sx_error *error) {
    buffer way = {0};
    for (const char *at = page_folder(student->path); at; at = strchr(at + 1, '/'))
        put_string(&way, "../");
    put_string(&way, student->folder);
    remove_from(folder, STORE_NAME " " STORE_NAME "-wal " STORE_NAME "-shm inputs " MODULES_FOLDER);
    return make_output_folder(folder, error) &&
           write_file(format("%s/" POINTER_NAME, folder), buffer_text(&way), error);
}

bool begin_grading(const char *out, const student *student, sx_error *error) {
    const char *pages = format("%s/%s", out, page_folder(student->path));
    const char *folder = format("%s/%s", out, student->folder);
    remove_from(pages, PAGE_NAME " " MUTANTS_PAGE_NAME " " POINTER_NAME);
    if (student->outcome.has_solution && !point_to_results(pages, student, error))
        return false;
    if (access(format("%s/" STORE_NAME, folder), F_OK) != 0)
        return true;
    store *store = open_store(folder, error);
    if (!store)
        return false;
    submission *old = load_submission(store), outdated = old ? *old : student->outcome;
    outdated.is_current = false;
    save_submission(store, &outdated);
    return close_store(store, error);
}

void save_outcome(store *store, student *student, const results *run) {
    student->outcome.is_current = true;
    if (run)
        save_run(store, &(stored_run){*run, .identity = ""});
    save_submission(store, &student->outcome);
}

source_files own_sources(const student *student) {
    source_files sources = find_sources(&student->path, 1);
    for (size_t i = 0; i < sources.count; i++)
        keep_source(&sources.items[i], SX_DETECT);
    return sources;
}

#define RAISERS "error raise raise-user-error exit"

static bool is_teaching(const sx_source *source) { return source->notation.exact_decimals; }

/* A program's own functions raise errors too, so a helper counts only if its name says so. */
static void add_assertions(const sx_source *source, const sx_node *forms, size_t first,
                           buffer *raisers, line_numbers *lines) {
    for (size_t i = first; i < forms->length; i++) {
        const sx_node *form = forms->items[i];
        const char *name = string_of(form_name(form));
        if (!mentions_any(form, buffer_text(raisers).bytes))
            continue;
        if (sx_is_one_of(sx_item(form, 0), "module module* module+")) {
            if (sx_is_symbol(sx_item(form, 1), "test"))
                add_assertions(source, form, 2, raisers, lines);
        } else if (looks_like_definition(form)) {
            if (matches_one_of(name, "*check* *test* *assert* *expect*"))
                put_format(raisers, " %s", name);
        } else if (!matches_one_of(name, "check* test-* require provide") ||
                   text_is_one_of(text_of(name), buffer_text(raisers).bytes)) {
            PUSH(*lines, sx_place_of(source, form->start).line);
        }
    }
}

line_numbers assertion_lines(const sx_source *source) {
    line_numbers lines = {0};
    buffer raisers = {0};
    put_string(&raisers, RAISERS);
    if (!is_teaching(source))
        add_assertions(source, source->forms, 0, &raisers, &lines);
    return lines;
}

void mark_as_graded(source_files sources, bool are_students) {
    for (const source_file *file = sources.items; file < sources.items + sources.count; file++) {
        sx_source *source = (sx_source *)file->source;
        if (!source)
            continue;
        source->is_graded =
            file->is_named || (is_teaching(source) && !has_test_name(file_name_of(file->path)));
        source->ignores_skips = source->is_graded && are_students;
    }
}
