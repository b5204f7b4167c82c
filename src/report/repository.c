#include "report/repository.h"

#include "reader/source.h"
#include "select/changes.h"

static bool holds_source(const char *folder, const file_results *file) {
    sx_text text;
    return *file->path != '/' &&
           read_file(path_in(folder, file->path), SOURCE_SIZE_LIMIT, &text, &(sx_error){0}) &&
           text_equal(text, file->text);
}

/* Results do not say where they were made. That is taken to be the current folder, unless one
 * around the output folder holds their sources. */
static const char *folder_of_run(const results *run) {
    const char *folder = run->folder ? real_path(run->folder) : NULL;
    while (folder && *(folder = folder_of(folder)))
        for (size_t i = 0; i < run->files.count; i++)
            if (holds_source(folder, &run->files.items[i]))
                return folder;
    return real_path(".");
}

/* GitHub shows nothing for a path through a link. */
static const char *path_from(const char *top, const char *folder, const char *path) {
    const char *spelt = path_in(folder, path), *within = real_path_within(top, spelt);
    within = within ? within : path_within(top, spelt);
    return within ? within : path;
}

results with_repository_paths(const results *run) {
    const char *folder = folder_of_run(run), *top = folder ? work_tree_of(folder) : NULL;
    results copy = *run;
    if (!top)
        return copy;
    copy.files = (typeof(copy.files)){0};
    copy.suggestions = (suggestion_list){0};
    copy.outdated = (typeof(copy.outdated)){0};
    for (size_t i = 0; i < run->files.count; i++) {
        file_results file = run->files.items[i];
        file.path = path_from(top, folder, file.path);
        PUSH(copy.files, file);
    }
    for (size_t i = 0; i < run->suggestions.count; i++) {
        suggestion check = run->suggestions.items[i];
        check.test_file = path_from(top, folder, check.test_file);
        PUSH(copy.suggestions, check);
    }
    for (size_t i = 0; i < run->outdated.count; i++) {
        outdated_entry entry = run->outdated.items[i];
        entry.file = path_from(top, folder, entry.file);
        PUSH(copy.outdated, entry);
    }
    return copy;
}
