/* The smallest edit is tried first. Where it cannot be made, or a delicate form does not read back
 * as it should, the list around it is spelled out instead, then the list around that. */
#include "engine/splice.h"

#include "engine/mutation.h"

static bool is_blank(const sx_source *source, size_t start, size_t end) {
    return start + strspn(source->text.bytes + start, " \t\r\n") >= end;
}

/* The item goes with the blanks before it or, to spare a comment there, with those after it. */
static void delete_item(splicer *s, const sx_node *node) {
    const sx_node *list = node->parent, *next = sx_item(list, node->position + 1);
    const sx_node *previous = node->position > 0 ? list->items[node->position - 1] : NULL;
    sx_edit edit = {node->start, node->end, text_of(lasting_switch(s->source, node))};
    if (previous && is_blank(s->source, previous->end, node->start))
        edit.start = previous->end;
    else if (next && is_blank(s->source, node->end, next->start))
        edit.end = next->start;
    PUSH(s->edits, edit);
}

static void insert_item(splicer *s, const sx_node *node) {
    buffer text = {0};
    put_byte(&text, node->parent->parent ? ' ' : '\n');
    put_text(&text, s->replacement);
    PUSH(s->edits, (sx_edit){node->end, node->end, buffer_text(&text)});
}

static void exchange_half(splicer *s, const sx_node *place, const sx_node *arrival) {
    if (is_body_item(s->source, place))
        replace_in_body(s, place, place, arrival, arrival);
    else if (place->flags & arrival->flags & NODE_HAS_TEXT && s->effort != SPELLED_OUT)
        PUSH(s->edits, (sx_edit){place->start, place->end, text_at(s->source, arrival)});
    else
        rewrite(s, place, place, arrival);
}

static void edit_in_place(splicer *s, sx_mutation mutation, const sx_node *datum) {
    const sx_node *node = mutation.node;
    if (changes_length(mutation) &&
        (node->parent->flags & (NODE_IRREGULAR | NODE_AT_FORM)) == NODE_IRREGULAR) {
        s->is_incomplete = true;
    } else if (mutation.operation == SX_DELETE && is_body_item(s->source, node)) {
        replace_in_body(s, node, node, NULL, NULL);
    } else if (mutation.operation == SX_INSERT && is_body_item(s->source, node)) {
        insert_in_body(s, node, datum);
    } else if (mutation.operation == SX_DELETE) {
        delete_item(s, node);
    } else if (mutation.operation == SX_INSERT) {
        insert_item(s, node);
    } else if (mutation.operation == SX_EXCHANGE) {
        exchange_half(s, node, mutation.other);
        exchange_half(s, mutation.other, node);
    } else {
        rewrite(s, node, last_replaced(mutation), datum);
    }
}

static void pad(sx_edit *edit) {
    buffer text = {0};
    put_text(&text, edit->text);
    while (text.length < edit->end - edit->start)
        put_byte(&text, ' ');
    edit->text = buffer_text(&text);
}

/* Makes the edits at `place`: the mutation's node, or a list around it. False if it cannot. */
static bool edit_at(splicer *s, sx_mutation mutation, const sx_node *place, const sx_node *datum) {
    s->edits.count = 0;
    s->is_incomplete = s->is_doubtful = false;
    if (place == mutation.node)
        edit_in_place(s, mutation, datum);
    else
        rewrite(s, place, place, with_mutation(place, mutation));
    if (place->parent->flags & NODE_AT_FORM)
        join_edits(&s->edits);
    else
        tidy_edits(s->source, &s->edits);
    for (size_t i = 0; s->effort == PADDED && i < s->edits.count; i++)
        pad(&s->edits.items[i]);
    /* One half of an exchange may escape a neighbour that holds the other half. */
    return !s->is_incomplete && !edits_overlap(&s->edits);
}

static bool edit_and_check(splicer *s, sx_mutation mutation, const sx_node *place,
                           const sx_node *datum, const sx_node *region) {
    for (s->effort = AS_IS; s->effort <= SPELLED_OUT; s->effort++) {
        if (!edit_at(s, mutation, place, datum))
            return false;
        shield_other_forms(s, form_of(place));
        if (reads_as_mutant(s, region, mutation))
            return true;
    }
    return false;
}

/* The list to try after `place`. Those inside a region that did not read are passed over. */
static const sx_node *wider(sx_mutation mutation, const sx_node *place, const sx_node *region) {
    if (place == mutation.node)
        return container_of(mutation);
    return region && region != place ? region : place->parent;
}

static void edit_carefully(splicer *s, sx_mutation mutation, const sx_node *datum) {
    const sx_node *form = form_of(mutation.node), *region;
    if (is_straightforward(s->source, mutation) && edit_at(s, mutation, mutation.node, datum) &&
        !s->is_doubtful) {
        shield_other_forms(s, form);
        return;
    }
    for (const sx_node *place = mutation.node; place->parent;
         place = wider(mutation, place, region)) {
        region = region_to_check(s->source, mutation, place);
        s->effort = AS_IS;
        if (region && edit_and_check(s, mutation, place, datum, region))
            return;
        if (!region && edit_at(s, mutation, place, datum)) {
            shield_other_forms(s, form);
            return;
        }
    }
    reprint(s, form, mutation);
}

/* A top-level form can always be edited. */
static void edit_plainly(splicer *s, sx_mutation mutation, const sx_node *datum) {
    for (const sx_node *place = mutation.node; !edit_at(s, mutation, place, datum);)
        place = wider(mutation, place, NULL);
}

static sx_text original_text(splicer *s, sx_mutation mutation) {
    const sx_node *node = mutation.node;
    if (mutation.operation == SX_INSERT)
        return text_of("");
    if (mutation.operation != SX_REPLACE || !mutation.other || mutation.other->end < node->start)
        return spelling(s, node, node);
    return (sx_text){s->source->text.bytes + node->start, mutation.other->end - node->start};
}

void splice_mutation(splicer *s, sx_mutation mutation) {
    const sx_node *node = mutation.node, *form = form_of(node), *datum = replacement_of(mutation);
    bool is_careful = needs_care(s->source, form);
    s->edits.count = s->written.length = 0;
    s->effort = AS_IS;
    s->original = original_text(s, mutation);
    if (mutation.operation == SX_REPLACE && !mutation.other && edit_literal(s, node, datum)) {
        const sx_node *region = is_careful ? region_to_check(s->source, mutation, node) : NULL;
        if (is_careful)
            shield_other_forms(s, form);
        if (!region || reads_as_mutant(s, region, mutation))
            return;
    }
    s->replacement = datum ? spelling(s, node, datum) : text_of("");
    (is_careful ? edit_carefully : edit_plainly)(s, mutation, datum);
}

const sx_edit *sx_edits(const sx_source *source, sx_mutation mutation, size_t *count) {
    splicer s = {.source = source};
    splice_mutation(&s, mutation);
    *count = s.edits.count;
    return s.edits.items;
}

sx_text sx_edited_text(const sx_source *source, sx_mutation mutation) {
    splicer s = {.source = source};
    buffer text = {0};
    splice_mutation(&s, mutation);
    put_edited(&text, source, whole_text(source), &s.edits);
    return buffer_text(&text);
}
