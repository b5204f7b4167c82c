#include "corpus/files.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "datum/node_map.h"
#include "reader/source.h"

bool is_source_name(const char *path) {
    return has_extension(path, ".rkt .rktl .scm .ss .sls .sld .sps");
}

static const char *joined(const char *folder, sx_text name) {
    buffer path = {0};
    put_string(&path, folder);
    put_string(&path, path.length > 0 && path.bytes[path.length - 1] != '/' ? "/" : "");
    put_text(&path, name);
    return buffer_text(&path).bytes;
}

const char *tidy_path(const char *path) {
    const char *tidy = path[0] == '/' ? "/" : "";
    for (const char *at = path; *at; at += *at == '/') {
        sx_text part = text_between(at, strchrnul(at, '/'));
        if (part.length > 0 && !text_is(part, "."))
            tidy = joined(tidy, part);
        at += part.length;
    }
    return tidy;
}

/* A link to a file counts as the file. One to a folder is not followed, as it may form a loop. */
static unsigned char type_of(const struct dirent *entry, const char *path) {
    struct stat status;
    if (entry->d_type != DT_UNKNOWN && entry->d_type != DT_LNK)
        return entry->d_type;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
        return DT_REG;
    return lstat(path, &status) == 0 ? IFTODT(status.st_mode) : DT_UNKNOWN;
}

static void search(const char *folder, bool is_named, source_files *found) {
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing) {
        PUSH(*found, (source_file){.path = folder, .is_named = is_named});
        return;
    }
    bool is_output = !is_named && faccessat(dirfd(listing), OUTPUT_MARKER, F_OK, 0) == 0;
    for (const struct dirent *entry; !is_output && (entry = readdir(listing));) {
        bool is_source = is_source_name(entry->d_name);
        if (entry->d_name[0] == '.' || (entry->d_type == DT_REG && !is_source))
            continue;
        const char *path = joined(folder, text_of(entry->d_name));
        unsigned char type = type_of(entry, path);
        if (type == DT_REG && is_source)
            PUSH(*found, (source_file){.path = path});
        else if (type == DT_DIR && strcmp(entry->d_name, "compiled") != 0)
            search(path, false, found);
    }
    closedir(listing);
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const source_file *)a)->path, ((const source_file *)b)->path);
}

static source_files sources_at(const char *path) {
    source_files found = {0};
    const char *tidy = tidy_path(path);
    if (strcmp(tidy, "-") == 0 || !*path) /* "./-" names a file, and "" nothing */
        PUSH(found, (source_file){.path = path, .is_named = true});
    else
        search(tidy, true, &found);
    if (found.count > 1)
        qsort(found.items, found.count, sizeof *found.items, by_path);
    return found;
}

source_files find_sources(const char *const *paths, size_t count) {
    if (count == 1)
        return sources_at(paths[0]);
    source_files all = {0};
    node_map seen = {0};
    for (size_t i = 0; i < count; i++) {
        source_files found = sources_at(paths[i]);
        for (size_t k = 0; k < found.count; k++)
            if (node_map_add(&seen, new_atom(SX_BYTES, text_of(found.items[k].path)))->number++ ==
                0)
                PUSH(all, found.items[k]);
    }
    return all;
}

sx_source *read_source_file(const char *path, sx_dialect dialect, sx_error *error) {
    sx_text text;
    if (strcmp(path, "-") != 0)
        return sx_read_file(path, dialect, error);
    if (!read_stream(STDIN_FILENO, STDIN_NAME, SOURCE_SIZE_LIMIT, &text, error))
        return NULL;
    return sx_read_text(STDIN_NAME, text, dialect, error);
}

void hold_text(source_file *file) {
    sx_error error; /* the next read reports it */
    if (file->text.bytes)
        return;
    if (strcmp(file->path, "-") == 0)
        read_stream(STDIN_FILENO, STDIN_NAME, SOURCE_SIZE_LIMIT, &file->text, &error);
    else
        read_file(file->path, SOURCE_SIZE_LIMIT, &file->text, &error);
}

void keep_text(source_file *file) {
    if (file->is_named)
        hold_text(file);
}

sx_source *read_found(const source_file *file, sx_dialect dialect, sx_error *error) {
    if (!file->text.bytes)
        return read_source_file(file->path, dialect, error);
    return sx_read_text(strcmp(file->path, "-") == 0 ? STDIN_NAME : file->path, file->text, dialect,
                        error);
}

bool is_passed_over(const source_file *file, const sx_error *error, const char **line) {
    bool is_skipped = error->kind == SX_E_NOT_SEXP && !file->is_named;
    *line = is_skipped ? format("%s: skipped: %s\n", error->file, error->message)
                       : format("%s\n", error_text(error));
    return is_skipped;
}

bool matches_glob(const char *pattern, const char *path) {
    pattern = tidy_path(pattern);
    while (text_starts_with(text_of(pattern), "**/"))
        pattern += strlen("**/");
    for (const char *part = path; *part; part += *part == '/') {
        if (fnmatch(pattern, part, FNM_LEADING_DIR) == 0)
            return true;
        part = strchrnul(part, '/');
    }
    return false;
}

bool make_output_folder(const char *path, sx_error *error) {
    return make_folders(path, error) &&
           write_file(joined(path, text_of(OUTPUT_MARKER)),
                      text_of("sxmut wrote this folder, and does not search it for sources.\n"),
                      error);
}
