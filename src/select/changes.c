#include "select/changes.h"

#include <unistd.h>

#include "base/file.h"
#include "engine/cursor.h"
#include "reader/source.h"

const char *work_tree_of(const char *start) {
    for (const char *folder = real_path(start); folder; folder = *folder ? folder_of(folder) : NULL)
        if (access(format("%s/.git", folder), F_OK) == 0)
            return *folder ? folder : "/";
    return NULL;
}

diff_path diff_path_of(const sx_source *source) {
    const char *real = real_path(source->name),
               *folders[] = {real_path("."), work_tree_of("."), "/"};
    for (size_t i = 0; real && i < COUNT_OF(folders); i++) {
        const char *path = folders[i] ? path_within(folders[i], real) : NULL;
        if (path)
            return (diff_path){path, i > 0 ? folders[i] : NULL};
    }
    return (diff_path){source->name + (source->name[0] == '/'), NULL}; /* It came from a pipe. */
}

/* Gives the same key for every path to one file, or NULL if there is no such file. */
static const sx_node *identity_of(const char *path) {
    const char *real = real_path(path);
    return real ? sx_bytes(text_of(real)) : NULL;
}

static sx_text without_blanks(sx_text text) {
    buffer rest = {0};
    for (size_t i = 0; i < text.length; i++)
        if (!strchr(" \t\v\f\r", text.bytes[i]))
            put_byte(&rest, text.bytes[i]);
    return buffer_text(&rest);
}

/* `diff -w` shows the lines around a change with their old blanks. */
static bool is_borne_out(const patched_line *line, sx_text actual) {
    return text_equal(actual, line->text) ||
           (line->fate == LINE_KEPT &&
            text_equal(without_blanks(actual), without_blanks(line->text)));
}

/* Gives the first line that the text does not bear out, or NULL. A deletion is an empty span. */
static const patched_line *locate(const patched_file *file, sx_text text, changed_spans *spans) {
    sx_text rest = text;
    size_t number = 1;
    for (size_t i = 0; i < file->lines.count; i++) {
        const patched_line *line = &file->lines.items[i];
        for (; number < line->number && rest.length > 0; number++)
            take_line(&rest);
        sx_text after = rest;
        if (line->fate != LINE_DELETED &&
            (number != line->number || !is_borne_out(line, take_line(&after))))
            return line;
        if (line->fate != LINE_KEPT)
            PUSH(*spans, (sx_span){rest.bytes - text.bytes, after.bytes - text.bytes});
    }
    return NULL;
}

typedef struct {
    const char *patch_name, *work_tree;
    node_map changes; /* keyed by identity_of */
    sx_error *error;
} matching;

typedef enum { FOUND, ABSENT, DIFFERENT } match;

/* A diff does not say whether its paths have a prefix, nor where they start, so the contents do. */
static match find_patched(matching *m, const patched_file *file) {
    const char *slash = strchr(file->path, '/'), *bare = slash ? slash + 1 : file->path;
    const char *top = m->work_tree ? m->work_tree : ".";
    const char *paths[] = {format("%s/%s", top, bare), bare, format("%s/%s", top, file->path),
                           file->path};
    match best = ABSENT;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        sx_text text;
        sx_error unreadable;
        const sx_node *identity = identity_of(paths[i]);
        node_map_entry *entry = identity ? node_map_find(&m->changes, identity) : NULL;
        if (!identity || !read_file(paths[i], SOURCE_SIZE_LIMIT, &text, &unreadable))
            continue;
        changed_spans *spans = NEW(changed_spans);
        const patched_line *wrong = locate(file, text, spans);
        if (!wrong && entry)
            entry->pointer = spans;
        if (!wrong)
            return FOUND;
        best = best == ABSENT ? FOUND : best;
        if (!entry) /* it is none of the files to mutate */
            continue;
        *m->error = (sx_error){SX_E_SYNTAX, m->patch_name, wrong->diff_line, 1,
                               format("line %zu of %s is not what the diff has there; the diff "
                                      "must lead to the files as they are now",
                                      wrong->number, bare)};
        best = DIFFERENT;
    }
    return best;
}

bool mark_changed(source_files files, const char *patch_name, patch patch, source_files *missing,
                  sx_error *error) {
    matching m = {patch_name, work_tree_of("."), .error = error};
    const sx_node **identities = NEW_ARRAY(const sx_node *, files.count);
    for (size_t i = 0; i < files.count; i++)
        if ((identities[i] = identity_of(files.items[i].path)))
            node_map_add(&m.changes, identities[i]);
    for (size_t i = 0; i < patch.count; i++) {
        match found = find_patched(&m, &patch.items[i]);
        if (found == DIFFERENT)
            return false;
        if (found == ABSENT && is_source_name(patch.items[i].path))
            PUSH(*missing, (source_file){.path = patch.items[i].path});
    }
    /* A file that does not exist gets changes too, so that reading it reports that. */
    for (size_t i = 0; i < files.count; i++)
        files.items[i].changes =
            identities[i] ? node_map_find(&m.changes, identities[i])->pointer : NEW(changed_spans);
    return true;
}

const changed_spans *spans_of_lines(const source_file *file, const sx_source *source) {
    changed_spans *spans = file->lines.count > 0 ? NEW(changed_spans) : NULL;
    for (size_t start = 0, end; spans && start < source->text.length; start = end) {
        size_t line = sx_place_of(source, start).line;
        end = start + strcspn(source->text.bytes + start, "\r\n") + 1;
        for (size_t i = 0; i < file->lines.count; i++)
            if (line >= file->lines.items[i].first && line <= file->lines.items[i].last)
                PUSH(*spans, (sx_span){start, end});
    }
    return spans;
}

static bool is_wanted(const wanted_mutants *wanted, sx_cursor *cursor, const sx_mutant *last) {
    const node_map_entry *known =
        node_map_find(&wanted->ids, sx_integer((int64_t)sx_mutant_id(cursor)));
    if (known || wanted->homes.count == 0)
        return known && known->number != 0;
    const char *home = format("%s %s", cursor->source->name, string_of(form_name(last->form)));
    return node_map_find(&wanted->homes, sx_bytes(text_of(home))) != NULL;
}

/* Only a sample can test a family that is larger than this, and hashing all of it takes too long.
 */
void add_wanted(source_file *file, const sx_plan *plan, const wanted_mutants *wanted) {
    enum { LARGEST_FAMILY = 1000000 };
    sx_cursor *cursor = sx_mutants(plan, file->source);
    for (const offer *family; (family = next_offer(cursor));) {
        uint64_t end = cursor->offer_start + family->count;
        if (family->count > LARGEST_FAMILY)
            sx_seek(cursor, end);
        for (sx_mutant next; cursor->index < end && sx_next(cursor, &next);)
            if (is_wanted(wanted, cursor, &next))
                PUSH(file->also, next.index);
    }
}

bool is_changed(const changed_spans *changes, sx_span span) {
    size_t low = 0, high = changes->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (changes->items[middle].end <= span.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < changes->count && changes->items[low].start < span.end;
}
