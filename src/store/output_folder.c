#include "store/output_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "select/files.h"
#include "store/input_lists.h"

#define ADVICE "; --out names another folder for the results"

#define OWN_FILES                                                                                  \
    STORE_NAME " " STORE_NAME "-wal " STORE_NAME "-shm " STORE_NAME                                \
               "-journal .gitignore " OUTPUT_MARKER

/* It names sxmut's own files, so that git still shows any that the user adds. */
#define IGNORED                                                                                    \
    "/.gitignore\n/" OUTPUT_MARKER "\n/" STORE_NAME "*\n/" PAGE_NAME                               \
    "\n/each/\n/teacher/\n/" MODULES_FOLDER "/\n"

/* The first file below the folder that is not sxmut's, or NULL. A copy of results may lack its
 * hidden marker, so a database also vouches for the page beside it. The store checks the database
 * itself. */
static const char *foreign_file(const char *folder) {
    const char *top = joined_path(folder, text_of(""));
    for (folder_walk walk = start_walk(top); next_in_walk(&walk);) {
        const char *beside = string_of(text_between(walk.at.path, walk.at.name));
        if (walk.at.type == DT_DIR && is_output_folder(walk.at.path))
            skip_folder(&walk);
        else if (walk.at.type != DT_DIR &&
                 !(is_input_list(walk.at.path) &&
                   is_plain_file(format("%s../" STORE_NAME, beside))) &&
                 !(text_is_one_of(text_of(walk.at.name), OWN_FILES " " PAGE_NAME) &&
                   is_plain_file(format("%s" STORE_NAME, beside))))
            return walk.at.path;
    }
    return NULL;
}

/* Unlike flock's, this lock is not held by a child that outlives a killed run. */
static bool lock_folder(output_folder *folder, sx_error *error) {
    folder->lock = open(format("%s/" OUTPUT_MARKER, folder->path), O_RDWR | O_CLOEXEC);
    if (folder->lock >= 0 && lockf(folder->lock, F_TLOCK, 0) == 0)
        return true;
    folder->made.count = errno == EAGAIN ? 0 : folder->made.count;
    return set_error(error, SX_E_IO, folder->path, "%s",
                     errno == EAGAIN ? "another sxmut is running in this folder" : strerror(errno));
}

output_folder *claim_output_folder(const char *path, sx_error *error) {
    const char *foreign = foreign_file(path);
    if (foreign) {
        set_error(error, SX_E_IO, path, "is no output folder of sxmut, and holds %s" ADVICE,
                  foreign);
        return NULL;
    }
    output_folder *folder = NEW(output_folder);
    *folder = (output_folder){path, -1, {0}};
    const char *own = is_output_folder(path) ? "" : OWN_FILES;
    for (sx_text name; next_word(&own, &name);)
        if (access(joined_path(path, name), F_OK) != 0)
            PUSH(folder->made, joined_path(path, name));
    for (const char *above = path; *above && access(above, F_OK) != 0; above = folder_of(above))
        PUSH(folder->made, above);
    if ((is_output_folder(path) || make_output_folder(path, error)) && lock_folder(folder, error) &&
        (is_plain_file(format("%s/.gitignore", path)) ||
         write_file(format("%s/.gitignore", path), text_of(IGNORED), error)))
        return folder;
    error->message = format("%s" ADVICE, error->message);
    release_output_folder(folder, false);
    return NULL;
}

void release_output_folder(output_folder *folder, bool has_results) {
    if (!has_results && folder->lock >= 0 && folder->made.count > 0)
        remove_tree(format("%s/" MODULES_FOLDER, folder->path));
    for (size_t i = 0; !has_results && i < folder->made.count; i++)
        remove(folder->made.items[i]);
    if (folder->lock >= 0)
        close(folder->lock);
}
