/* Edits whose reading depends on the text around them. An @-expression takes in a [ or { that
 * touches it, and its indentation depends on the column of its {. A case switch holds for a
 * stretch of text. Such edits are checked by reading as little as will do. */
#include "base/unicode.h"
#include "datum/write.h"
#include "engine/mutation.h"
#include "engine/splice.h"

/* Whether what ends here could shift a body that follows, or become a part of its opener. */
static bool precedes_body(const sx_source *source, size_t offset) {
    const char *at = source->text.bytes + offset;
    if (!source->notation.at_expressions)
        return false;
    while (is_body_marker(*at))
        at++;
    return *at == '{' || has_anchor(source, offset, source->text.length);
}

/* Whether a { here would open a body, as that of @|({ does. */
static bool follows_bar(const sx_source *source, size_t offset) {
    const char *text = source->text.bytes;
    while (offset > 0 && text[offset - 1] != '|' && is_body_marker(text[offset - 1]))
        offset--;
    return source->notation.at_expressions && offset > 0 && text[offset - 1] == '|';
}

static bool is_open_before(const sx_source *source, const sx_node *node) {
    const sx_node *previous = sx_item(node->parent, node->position - 1);
    const char *at = source->text.bytes + node->start;
    if (previous && previous->end == node->start)
        return false;
    return node->start == 0 || (at[-1] && strchr(" \t\r\n([{", at[-1]));
}

static bool is_open_after(const sx_source *source, size_t offset) {
    return offset == source->text.length ||
           (source->text.bytes[offset] && strchr(" \t\r\n)]}", source->text.bytes[offset]));
}

/* Whether its neighbours are items between the same brackets, as those of x in @f[x y]{z} are. */
static bool is_between_brackets(const sx_source *source, const sx_node *node) {
    const sx_node *list = node->parent;
    if (!(list->flags & NODE_AT_FORM))
        return !(list->flags & NODE_IRREGULAR);
    const body_layout *body = body_of(source, list);
    return body ? node->end < body->start : source->text.bytes[list->end - 1] == ']';
}

/* Whether any datum could stand in the node's place, and leave the reading of the rest alone. */
static bool stands_free(const sx_source *source, const sx_node *node) {
    if (!(node->flags & NODE_HAS_TEXT) || precedes_body(source, node->end) ||
        follows_bar(source, node->start))
        return false;
    return !(node->parent->flags & NODE_DELICATE) ||
           (is_between_brackets(source, node) && is_open_before(source, node) &&
            is_open_after(source, node->end));
}

static bool is_robust(const sx_source *source, const sx_node *node) {
    return !(node->flags & NODE_DELICATE) && stands_free(source, node);
}

/* Whether a mutation of several items, or of a list's length, touches nothing delicate. */
static bool has_robust_items(const sx_source *source, sx_mutation mutation) {
    const sx_node *node = mutation.node, *other = mutation.other;
    const sx_node *next = sx_item(node->parent, node->position + 1);
    if (mutation.operation == SX_REPLACE || !is_robust(source, node))
        return false;
    if (mutation.operation == SX_DELETE)
        return !next || !precedes_body(source, next->start);
    return !other || (other->parent == node->parent && is_robust(source, other) &&
                      !((node->flags ^ other->flags) & NODE_FOLDED));
}

static bool takes_any_datum(const sx_source *source, const sx_node *place) {
    return is_body_item(source, place) ? !has_anchor(source, place->end, source->text.length)
                                       : stands_free(source, place);
}

/* A bar means one thing inside @|...|, and another outside. */
static bool moves_freely(const sx_source *source, const sx_node *node) {
    bool may_be_escaped = node->parent->flags & NODE_AT_FORM && !(node->flags & NODE_IN_BODY);
    return !has_anchor(source, node->start, node->end) &&
           !(may_be_escaped && text_contains(text_at(source, node), "|"));
}

bool is_straightforward(const sx_source *source, sx_mutation mutation) {
    const sx_node *node = mutation.node, *other = mutation.other;
    if (source->has_switches || source->notation.fold_case || !takes_any_datum(source, node))
        return false;
    if (mutation.operation == SX_REPLACE)
        return !other && !has_items(mutation.datum);
    return mutation.operation == SX_EXCHANGE && other->parent == node->parent &&
           takes_any_datum(source, other) && moves_freely(source, node) &&
           moves_freely(source, other);
}

const sx_node *region_to_check(const sx_source *source, sx_mutation mutation,
                               const sx_node *place) {
    if (place == mutation.node && (mutation.other || changes_length(mutation))) {
        if (!place->parent->parent || has_robust_items(source, mutation))
            return NULL;
        place = container_of(mutation);
    }
    while (place->parent->parent && !stands_free(source, place))
        place = place->parent;
    return place->flags & NODE_DELICATE ? place : NULL;
}

/* Blanks that lead to the column of an offset. */
static void put_indentation(buffer *out, const sx_source *source, size_t offset) {
    const char *start = source->text.bytes + offset, *at = start;
    while (at > source->text.bytes && at[-1] != '\n' && at[-1] != '\r')
        at--;
    while (at < start)
        put_byte(out, take_character(&at, start) == '\t' ? '\t' : ' ');
}

const char *lasting_switch(const sx_source *source, const sx_node *node) {
    if (source->notation.dialect == SX_RACKET || !(node->flags & NODE_DELICATE))
        return "";
    return node->flags & NODE_FOLDED ? "#!fold-case " : "#!no-fold-case ";
}

static const sx_node *mutated(const sx_node *region, sx_mutation mutation) {
    return region == mutation.node ? replacement_of(mutation) : with_mutation(region, mutation);
}

bool reads_as_mutant(const splicer *s, const sx_node *region, sx_mutation mutation) {
    if (*lasting_switch(s->source, region))
        return false;
    edit_list inside = s->edits; /* less a shield further on */
    while (inside.count > 0 && inside.items[inside.count - 1].start > region->end)
        inside.count--;
    buffer text = {0};
    sx_error error;
    if (s->source->notation.at_expressions)
        put_indentation(&text, s->source, region->start);
    put_edited(&text, s->source, sx_span_of(region), &inside);
    put_string(&text, "\n");
    const sx_source *reread =
        read_fragment("", buffer_text(&text), notation_at(s->source, region), &error);
    return reread && reread->forms->length == 1 &&
           sx_equal(reread->forms->items[0], mutated(region, mutation));
}

/* A form that shares a line with this one is moved to the next, in the same column. */
void shield_other_forms(splicer *s, const sx_node *form) {
    const sx_source *source = s->source;
    if (s->edits.count == 0)
        return;
    size_t start = s->edits.items[0].start, end = s->edits.items[s->edits.count - 1].end;
    const sx_node *next = sx_item(form->parent, form->position + 1);
    end = end > form->end ? end : form->end;
    if (start == form->start && !is_open_before(source, form)) {
        buffer text = {0};
        put_byte(&text, ' ');
        put_text(&text, s->edits.items[0].text);
        s->edits.items[0].text = buffer_text(&text);
    }
    if (next && (!is_open_after(source, end) || precedes_body(source, end))) {
        buffer text = {0};
        put_byte(&text, '\n');
        put_indentation(&text, source, end);
        PUSH(s->edits, (sx_edit){end, end, buffer_text(&text)});
    }
    join_edits(&s->edits);
}

void reprint(splicer *s, const sx_node *form, sx_mutation mutation) {
    buffer text = {0};
    put_string(&text, lasting_switch(s->source, form));
    put_datum(&text, mutated(form, mutation), notation_at(s->source, form));
    s->edits.count = 0;
    PUSH(s->edits, (sx_edit){form->start, form->end, buffer_text(&text)});
    tidy_edits(s->source, &s->edits);
    shield_other_forms(s, form);
}
