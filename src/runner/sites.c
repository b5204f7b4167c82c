#include "runner/sites.h"

#include "prune/reasons.h"

/* Each mutant is a copy of its site, so this keeps the module in proportion to their number. */
enum { LARGEST_SITE = 12000 };

static bool is_copyable(const sx_node *node) {
    return (node->flags & (NODE_HAS_TEXT | NODE_IN_BODY | NODE_FOLDED)) == NODE_HAS_TEXT;
}

/* Whether its text can be copied elsewhere with the edits made, which lie from `start` to `end`. */
static bool holds_edits(const sx_node *node, size_t start, size_t end, const edit_list *edits) {
    return is_copyable(node) && node->end - node->start <= LARGEST_SITE &&
           edits->items[0].start >= start && edits->items[edits->count - 1].end <= end;
}

bool holds_mutant(const sx_node *node, const mutant *mutant) {
    return holds_edits(node, node->start, node->end, &mutant->result->record.edits);
}

switch_site expression_site(const sx_node *node, const edit_list *edits) {
    bool fits = switchable_around(node) == node && holds_edits(node, node->start, node->end, edits);
    return (switch_site){fits ? node : NULL, 0, SITE_KNOWN};
}

bool is_function_definition(const sx_node *node) {
    return sx_is(node, SX_LIST) && !(node->flags & NODE_IRREGULAR) && node->length > 2 &&
           role_of(node) == ROLE_DEFINITION && role_of(node->items[1]) == ROLE_FORMALS;
}

static bool is_plain_parameter(const sx_node *node, const sx_node *header) {
    if (node->parent != header || node->position == 0 || !sx_is(node, SX_SYMBOL) ||
        follows_keyword(node))
        return false;
    for (size_t i = 1; i < header->length; i++)
        if ((header->items[i] != node && mentions(header->items[i], node)) ||
            sx_is_symbol(header->items[i], ":"))
            return false;
    return true;
}

/* Whether it exchanges two parameters of (define (f a b ...) ...) that no default value uses. */
static bool exchanges_parameters(sx_mutation mutation, const sx_node *header) {
    return sx_is(header, SX_LIST) && sx_is(header->items[0], SX_SYMBOL) &&
           mutation.operation == SX_EXCHANGE && is_plain_parameter(mutation.node, header) &&
           is_plain_parameter(mutation.other, header);
}

switch_site last_items(const sx_node *node) {
    const sx_node *last = node->items[node->length - 1];
    size_t skip = node->length;
    while (skip > 1 && is_in_body(node->items[skip - 1]))
        skip--;
    return (switch_site){skip < node->length && switchable_around(last) == last ? node : NULL, skip,
                         SITE_KNOWN};
}

static switch_site whole_body(const sx_node *node) {
    return is_function_definition(node) ? last_items(node) : (switch_site){0};
}

switch_site if_held(switch_site body, size_t start, const mutant *mutant) {
    return body.node &&
                   holds_edits(body.node, start, body.node->end - 1, &mutant->result->record.edits)
               ? body
               : (switch_site){0};
}

switch_site body_site(const sx_node *node, const mutant *mutant) {
    switch_site body = whole_body(node);
    if (!body.node)
        return body;
    const sx_node *header = node->items[1];
    size_t start = exchanges_parameters(mutant->mutation, header) ? header->start
                                                                  : node->items[body.skip - 1]->end;
    return if_held(body, start, mutant);
}

switch_site site_at(const sx_node *node) {
    if (!is_copyable(node))
        return (switch_site){0};
    return switchable_around(node) == node ? (switch_site){node, 0, SITE_KNOWN} : whole_body(node);
}

switch_site known_site(const mutant *mutant) {
    const sx_node *smallest = switchable_for(mutant->mutation);
    bool is_large_enough = false;
    switch_site found = {0};
    for (const sx_node *node = mutant->mutation.node; node && !found.node; node = node->parent) {
        is_large_enough = is_large_enough || node == smallest;
        found = body_site(node, mutant);
        if (!found.node && is_large_enough && node->parent)
            found = expression_site(node, &mutant->result->record.edits);
    }
    return found;
}
