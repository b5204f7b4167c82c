#include "select/files.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "datum/node_map.h"
#include "os/walk.h"
#include "reader/source.h"
#include "select/wxme.h"

bool is_source_name(const char *path) {
    return has_extension(path, ".rkt .rktl .scm .ss .sls .sld .sps");
}

bool is_code_name(const char *path) {
    return is_source_name(path) || has_extension(path, ".scrbl");
}

/* A link to a file counts as the file. One to a folder is not followed, as it may form a loop. */
static void search(const char *top, source_files *found) {
    folder_walk walk = start_walk(joined_path(top, text_of("")));
    for (bool is_top = true; next_in_walk(&walk); is_top = false) {
        const walk_entry *at = &walk.at;
        if (at->is_leaving || is_top)
            continue;
        if (at->name[0] == '.' || (at->type == DT_DIR && (strcmp(at->name, "compiled") == 0 ||
                                                          is_output_folder(at->path))))
            skip_folder(&walk);
        else if (at->type == DT_DIR
                     ? access(at->path, R_OK) != 0
                     : is_source_name(at->name) && (at->type == DT_REG || is_plain_file(at->path)))
            PUSH(*found, (source_file){.path = at->path});
    }
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const source_file *)a)->path, ((const source_file *)b)->path);
}

const char *split_lines(const char *operand, line_range *lines) {
    const char *colon = strrchr(operand, ':');
    char *end;
    *lines = ALL_LINES;
    if (!colon || !isdigit((unsigned char)colon[1]) || access(operand, F_OK) == 0)
        return operand;
    const char *path = string_of(text_between(operand, colon));
    line_range range = {.first = strtoull(colon + 1, &end, 10)};
    range.last = *end != '-' ? range.first : *++end ? strtoull(end, &end, 10) : UINT64_MAX;
    if (*end || range.first == 0 || range.last < range.first || is_folder(path))
        return operand;
    *lines = range;
    return path;
}

static source_files sources_at(const char *operand) {
    source_files found = {0};
    line_range lines;
    const char *path = split_lines(operand, &lines), *tidy = tidy_path(path);
    if (strcmp(tidy, "-") == 0 || !*path) /* "./-" names a file, and "" nothing */
        PUSH(found, (source_file){.path = path, .is_named = true});
    else if (*tidy && (!is_folder(tidy) || access(tidy, R_OK) != 0))
        PUSH(found, (source_file){.path = tidy, .is_named = true});
    else
        search(tidy, &found);
    if (path != operand && found.count == 1)
        PUSH(found.items->lines, lines);
    SORT(found, by_path);
    return found;
}

static void join_lines(source_file *known, const source_file *again) {
    if (again->lines.count == 0)
        known->lines.count = 0;
    else if (known->lines.count > 0)
        PUSH(known->lines, again->lines.items[0]);
}

source_files find_sources(const char *const *paths, size_t count) {
    if (count == 1)
        return sources_at(paths[0]);
    source_files all = {0};
    node_map places = {0};
    for (size_t i = 0; i < count; i++) {
        source_files found = sources_at(paths[i]);
        for (size_t k = 0; k < found.count; k++) {
            size_t *place = &node_map_add(&places, sx_bytes(text_of(found.items[k].path)))->number;
            if (*place > 0 && all.items) {
                join_lines(&all.items[*place - 1], &found.items[k]);
            } else {
                PUSH(all, found.items[k]);
                *place = all.count;
            }
        }
    }
    return all;
}

sx_source *read_source_file(const char *path, sx_dialect dialect, sx_error *error) {
    sx_text text;
    if (strcmp(path, "-") != 0)
        return read_file(path, SOURCE_SIZE_LIMIT, &text, error) &&
                       (!is_wxme(text) || text_of_wxme(path, &text, error))
                   ? sx_read_text(path, text, dialect, error)
                   : NULL;
    if (!read_stream(STDIN_FILENO, STDIN_NAME, SOURCE_SIZE_LIMIT, &text, error))
        return NULL;
    return sx_read_text(STDIN_NAME, text, dialect, error);
}

const sx_source *read_found(const source_file *file, sx_dialect dialect, sx_error *error) {
    if (file->error)
        *error = *file->error;
    return file->source || file->error ? file->source
                                       : read_source_file(file->path, dialect, error);
}

void keep_source(source_file *file, sx_dialect dialect) {
    sx_error *error = NEW(sx_error);
    if (!(file->source = read_found(file, dialect, error)))
        file->error = error;
}

static bool matches_glob(const char *pattern, const char *path) {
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

bool matches_any_glob(name_list patterns, const char *path) {
    for (size_t i = 0; i < patterns.count; i++)
        if (matches_glob(patterns.items[i], path))
            return true;
    return false;
}

bool is_output_folder(const char *path) {
    return access(joined_path(path, text_of(OUTPUT_MARKER)), F_OK) == 0;
}

bool make_output_folder(const char *path, sx_error *error) {
    return make_folders(path, error) &&
           write_file(joined_path(path, text_of(OUTPUT_MARKER)),
                      text_of("sxmut wrote this folder, and does not search it for sources.\n"),
                      error);
}
