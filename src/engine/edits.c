#include "engine/edits.h"

static bool is_delimiter(const dialect_table *table, char byte) {
    return class_of(table, byte) >= BYTE_SPACE;
}

/* Whether a token that follows this text starts afresh. A last ; is that of the symbol a\x41;. */
static bool ends_token(const dialect_table *table, sx_text text) {
    if (text.length == 0)
        return true;
    const char *last = text.bytes + text.length - 1;
    return is_delimiter(table, *last) && *last != ';' && (text.length == 1 || last[-1] != '\\');
}

/* Whether it ends with prefixes such as ' or #,@ and not with a symbol such as x'. */
static bool ends_with_prefix(const dialect_table *table, sx_text text) {
    size_t length = text.length;
    for (;;) {
        if (text_ends_with(text, ",@"))
            text.length -= 2;
        else if (text_ends_with(text, ",") || text_ends_with(text, "'") ||
                 text_ends_with(text, "`"))
            text.length--;
        else
            return text.length < length && ends_token(table, text);
        text.length -= text_ends_with(text, "#");
    }
}

static bool would_fuse(const dialect_table *table, sx_text left, sx_text right) {
    if (left.length == 0 || right.length == 0 || is_delimiter(table, right.bytes[0]))
        return false;
    if (right.bytes[0] == '@' && left.bytes[left.length - 1] == ',')
        return true;
    return !ends_token(table, left) && !ends_with_prefix(table, left);
}

static sx_text joined(sx_text left, bool with_space, sx_text right) {
    buffer out = {0};
    put_text(&out, left);
    put_string(&out, with_space ? " " : "");
    put_text(&out, right);
    return buffer_text(&out);
}

static void sort(edit_list *edits) {
    for (size_t i = 1; i < edits->count; i++) {
        sx_edit edit = edits->items[i];
        size_t k = i;
        for (; k > 0 && edits->items[k - 1].start + edits->items[k - 1].end > edit.start + edit.end;
             k--)
            edits->items[k] = edits->items[k - 1];
        edits->items[k] = edit;
    }
}

static void join_neighbours(const dialect_table *table, edit_list *edits) {
    size_t kept = 0;
    for (size_t i = 0; i < edits->count; i++) {
        sx_edit next = edits->items[i], *last = kept > 0 ? &edits->items[kept - 1] : NULL;
        if (last && last->end == next.start) {
            bool with_space = table && would_fuse(table, last->text, next.text);
            last->text = joined(last->text, with_space, next.text);
            last->end = next.end;
        } else {
            edits->items[kept++] = next;
        }
    }
    edits->count = kept;
}

static void keep_apart(const dialect_table *table, sx_text source, sx_edit *edit) {
    sx_text before = {source.bytes, edit->start}, nothing = {0};
    sx_text after = {source.bytes + edit->end, source.length - edit->end};
    if (would_fuse(table, before, edit->text.length > 0 ? edit->text : after))
        edit->text = joined(nothing, true, edit->text);
    if (would_fuse(table, edit->text, after))
        edit->text = joined(edit->text, true, nothing);
}

void tidy_edits(const sx_source *source, edit_list *edits) {
    const dialect_table *table = table_of(source->notation.dialect);
    sort(edits);
    join_neighbours(table, edits);
    for (size_t i = 0; i < edits->count; i++)
        keep_apart(table, source->text, &edits->items[i]);
}

void join_edits(edit_list *edits) {
    sort(edits);
    join_neighbours(NULL, edits);
}

bool edits_overlap(const edit_list *edits) {
    for (size_t i = 1; i < edits->count; i++)
        if (edits->items[i].start < edits->items[i - 1].end)
            return true;
    return false;
}

void put_edited(buffer *out, const sx_source *source, sx_span span, const edit_list *edits) {
    const char *text = source->text.bytes;
    for (size_t i = 0; i < edits->count; i++) {
        put_text(out, text_between(text + span.start, text + edits->items[i].start));
        put_text(out, edits->items[i].text);
        span.start = edits->items[i].end;
    }
    put_text(out, text_between(text + span.start, text + span.end));
}
