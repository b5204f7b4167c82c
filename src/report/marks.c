#include "report/marks.h"

#include <ctype.h>

#include "reader/source.h"
#include "report/utf16.h"
#include "results/missed.h"

marked_file *file_to_mark(const file_results *file) {
    sx_source *source = sx_read_text(file->path, file->text, file->dialect, &(sx_error){0});
    if (!source) {
        source = NEW(sx_source);
        source->text = file->text;
        source->forms = (sx_node *)sx_list(NULL, 0);
    }
    marked_file *marked = NEW(marked_file);
    *marked = (marked_file){source, utf16_offsets(file->text)};
    return marked;
}

/* Gives the end of the outermost node that starts at the offset, or else 0. */
static size_t end_of_node(const sx_node *node, size_t offset) {
    while (has_items(node) && node->length > 0) {
        node = node->items[position_at(node, offset)];
        if (node->start == offset)
            return node->end;
    }
    return 0;
}

/* A record cuts a long original short. It is then a node, or the nodes that one edit replaces. */
sx_span marked_span(const marked_file *file, const record *record) {
    sx_text text = file->source->text;
    size_t start = offset_of_place(file->source, record->place);
    if (record->original.length <= text.length - start &&
        text_equal((sx_text){text.bytes + start, record->original.length}, record->original))
        return (sx_span){start, start + record->original.length};
    size_t end = end_of_node(file->source->forms, start);
    for (size_t i = 0; i < record->edits.count && record->edits.items[i].start <= start; i++) {
        size_t edited = record->edits.items[i].end;
        while (edited > start && isspace((uint8_t)text.bytes[edited - 1]))
            edited--;
        end = edited > end ? edited : end;
    }
    return (sx_span){start, end > start ? end : start};
}
