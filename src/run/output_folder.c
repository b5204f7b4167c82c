#include "run/output_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "corpus/files.h"

#define ADVICE "; --out names another folder for the results"

/* It names sxmut's own files, so that git still shows any that the user adds. */
#define IGNORED "/.gitignore\n/" OUTPUT_MARKER "\n/" STORE_NAME "*\n/" PAGE_NAME "\n/each/\n"

static bool has_file(const char *folder, const char *name) {
    return access(format("%s/%s", folder, name), F_OK) == 0;
}

/* The first file below the folder that lies in no output folder, or NULL. */
static const char *foreign_file(const char *folder) {
    name_list names = has_file(folder, OUTPUT_MARKER) ? (name_list){0} : names_in(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = format("%s/%s", folder, names.items[i]);
        const char *found = is_folder(path) && !link_target(path) ? foreign_file(path) : path;
        if (found)
            return found;
    }
    return NULL;
}

/* Unlike flock's, this lock is not held by a child that outlives a killed run. */
static bool lock_folder(output_folder *folder, sx_error *error) {
    folder->lock = open(format("%s/" OUTPUT_MARKER, folder->path), O_RDWR | O_CLOEXEC);
    if (folder->lock >= 0 && lockf(folder->lock, F_TLOCK, 0) == 0)
        return true;
    folder->is_new &= errno != EAGAIN;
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
    *folder = (output_folder){path, -1, !has_file(path, OUTPUT_MARKER), {0}};
    for (const char *above = path; *above && access(above, F_OK) != 0; above = folder_of(above))
        PUSH(folder->made, above);
    if ((!folder->is_new || make_output_folder(path, error)) && lock_folder(folder, error) &&
        (has_file(path, ".gitignore") ||
         write_file(format("%s/.gitignore", path), text_of(IGNORED), error)))
        return folder;
    error->message = format("%s" ADVICE, error->message);
    release_output_folder(folder, false);
    return NULL;
}

void release_output_folder(output_folder *folder, bool has_results) {
    const char *own = STORE_NAME " " STORE_NAME "-wal " STORE_NAME "-shm " STORE_NAME
                                 "-journal .gitignore " OUTPUT_MARKER;
    bool is_unwanted = folder->is_new && !has_results;
    for (sx_text name; is_unwanted && next_word(&own, &name);)
        unlink(format("%s/%s", folder->path, string_of(name)));
    for (size_t i = 0; is_unwanted && i < folder->made.count; i++)
        rmdir(folder->made.items[i]);
    if (folder->lock >= 0)
        close(folder->lock);
}
