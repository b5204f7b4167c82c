/* A line's anchor is a hash of the checks that start on it, or else of its first list. Lines that
 * are alike are told apart by their file, the definition around them, and their order. */
#include "run/check_lines.h"

#include <stdlib.h>

#include "base/hash.h"

typedef struct {
    uint64_t anchor;
    bool has_check;
} line;

typedef ARRAY(line) line_list;

typedef struct {
    const project *project;
    line_list *lines; /* For each file, these are its lines from 0. */
    node_map names;   /* This gives a line's name by its anchor. */
} finder;

static void add_lists(const sx_source *source, const sx_node *node, uint64_t around,
                      line_list *lines) {
    if (!sx_is(node, SX_LIST) || node->length == 0)
        return;
    size_t number = sx_place_of(source, node->start).line;
    while (lines->count <= number)
        PUSH(*lines, (line){0});
    line *at = &lines->items[number];
    if (sx_is_form(node, NULL) && text_starts_with(node_text(node->items[0]), "check"))
        *at = (line){hash_add(at->has_check ? at->anchor : around, stable_hash(node)), true};
    else if (at->anchor == 0)
        at->anchor = hash_add(around, stable_hash(node));
    for (size_t i = 0; i < node->length; i++)
        add_lists(source, node->items[i], around, lines);
}

static line_list lines_of(const sx_source *source) {
    line_list lines = {0};
    node_map seen = {0};
    for (size_t i = 0; i < source->forms->length; i++) {
        const sx_node *form = source->forms->items[i];
        uint64_t name =
            looks_like_definition(form) && form->length > 1 ? stable_hash(form->items[1]) : 0;
        add_lists(source, form, hash_add(hash_text(text_of(source->name)), name), &lines);
    }
    for (line *next = lines.items; next < lines.items + lines.count; next++)
        if (next->anchor)
            next->anchor = hash_add(
                next->anchor, node_map_add(&seen, sx_integer((int64_t)next->anchor))->number++);
    return lines;
}

hash_list line_anchors(const sx_source *source) {
    line_list lines = lines_of(source);
    hash_list anchors = {0};
    for (size_t i = 0; i < lines.count; i++)
        PUSH(anchors, lines.items[i].anchor);
    return anchors;
}

static finder *with_lines(finder *f) {
    if (f->lines)
        return f;
    f->lines = NEW_ARRAY(line_list, f->project->files.count);
    for (size_t i = 0; i < f->project->files.count; i++) {
        const project_file *file = f->project->files.items[i];
        line_list lines = f->lines[i] = file->source ? lines_of(file->source) : (line_list){0};
        for (size_t k = 0; k < lines.count; k++)
            if (lines.items[k].anchor)
                node_map_add(&f->names, sx_integer((int64_t)lines.items[k].anchor))->pointer =
                    format("%s:%zu", file_name_of(file->path), k);
    }
    return f;
}

static line line_in(const finder *f, const project_file *file, sx_text name, size_t number) {
    return file && text_is(name, file_name_of(file->path)) && number < f->lines[file->number].count
               ? f->lines[file->number].items[number]
               : (line){0};
}

/* Of several files with that name, the test's own is meant, or else one with a check there. */
static uint64_t anchor_of(void *context, test_identity test) {
    const char *colon = strrchr(test.name, ':');
    char *end;
    size_t number = colon ? strtoul(colon + 1, &end, 10) : 0;
    if (number == 0 || *end)
        return 0;
    const finder *f = with_lines(context);
    sx_text name = text_between(test.name, colon);
    line found = line_in(f, file_at(f->project, test.file), name, number);
    for (size_t i = 0; !found.has_check && i < f->project->files.count; i++) {
        line other = line_in(f, f->project->files.items[i], name, number);
        found = other.has_check || !found.anchor ? other : found;
    }
    return found.anchor;
}

static const char *name_at(void *context, uint64_t anchor) {
    const node_map_entry *entry =
        node_map_find(&with_lines(context)->names, sx_integer((int64_t)anchor));
    return entry ? entry->pointer : NULL;
}

check_finder find_checks_in(const project *project) {
    finder *made = NEW(finder);
    made->project = project;
    return (check_finder){anchor_of, name_at, made};
}
