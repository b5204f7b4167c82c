/* Editing inside a quoted literal, so that the rest keeps its escapes and line ends. */
#include "datum/write.h"
#include "engine/splice.h"

static bool splits_character(const sx_node *literal, size_t at) {
    bool of_bytes = literal->kind == SX_REGEXP && literal->style & REGEXP_BYTES;
    return !of_bytes && at < literal->length && (literal->bytes[at] & 0xC0) == 0x80;
}

static size_t common_prefix(const sx_node *a, const sx_node *b) {
    size_t length = 0;
    while (length < a->length && length < b->length && a->bytes[length] == b->bytes[length])
        length++;
    while (splits_character(a, length))
        length--;
    return length;
}

static size_t common_suffix(const sx_node *a, const sx_node *b, size_t prefix) {
    size_t length = 0;
    while (prefix + length < a->length && prefix + length < b->length &&
           a->bytes[a->length - length - 1] == b->bytes[b->length - length - 1])
        length++;
    while (splits_character(a, a->length - length))
        length--;
    return length;
}

/* How a part of a literal's value is written between the quotes. */
static sx_text escaped(const sx_node *literal, size_t start, size_t end, notation notation) {
    sx_node part = *literal;
    part.bytes += start;
    part.length = (uint32_t)(end - start);
    buffer out = {0};
    put_datum(&out, &part, notation);
    sx_text quoted = buffer_text(&out);
    return text_between(strchr(quoted.bytes, '"') + 1, quoted.bytes + quoted.length - 1);
}

bool edit_literal(splicer *s, const sx_node *node, const sx_node *datum) {
    if ((node->kind != SX_STRING && node->kind != SX_REGEXP) || datum->kind != node->kind ||
        datum->style != node->style || datum->length == 0 || node->flags & NODE_IN_BODY)
        return false;
    const uint32_t *offsets = literal_offsets(s->source, node);
    if (!offsets)
        return false;
    size_t prefix = common_prefix(node, datum), suffix = common_suffix(node, datum, prefix);
    sx_edit edit = {offsets[prefix], offsets[node->length - suffix],
                    escaped(datum, prefix, datum->length - suffix, s->source->notation)};
    /* An edit can lengthen the escape before it: "\0*1" without its * reads as "\01". */
    buffer edited = {0};
    sx_error error;
    put_edited(&edited, s->source, sx_span_of(node), &(edit_list){&edit, 1, 1});
    const sx_source *reread = read_fragment("", buffer_text(&edited), s->source->notation, &error);
    if (!reread || !sx_equal(reread->forms->items[0], datum))
        return false;
    PUSH(s->edits, edit);
    s->replacement = reread->text;
    return true;
}
