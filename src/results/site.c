#include "results/site.h"

#include <assert.h>
#include <sys/param.h>

#include "base/hash.h"
#include "results/missed.h"
#include "select/choice.h"

enum { MOST_ITEMS = 6, NEIGHBOURS_A_SIDE = 3, LONGEST_STRING = 40 };

/* ---- Abbreviations ----------------------------------------------------------------------- */

static const sx_node *list_of(node_array items) { return sx_list(items.items, items.count); }

static bool is_ellipsis(const sx_node *node) { return sx_is_symbol(node, "..."); }

static const sx_node *first_words(sx_text text) {
    size_t length = 0;
    while (length < MIN(text.length, LONGEST_STRING) && !strchr("\r\n", text.bytes[length]))
        length++;
    while (length < text.length && (text.bytes[length] & 0xC0) == 0x80)
        length++;
    return sx_string(length < text.length ? text_of(format("%.*s...", (int)length, text.bytes))
                                          : text);
}

/* At depth 0 a list keeps only a symbol at its head. Racket's reader takes all that this gives. */
static const sx_node *abbreviated(const sx_node *node, int depth) {
    if (sx_is(node, SX_OPAQUE) || sx_is(node, SX_STRING))
        return first_words(node_text(node));
    if (!has_items(node))
        return node;
    size_t count = slot_count(node);
    size_t kept = depth > 0 ? MIN(count, MOST_ITEMS) : count > 0 && sx_is(*node->items, SX_SYMBOL);
    node_array items = {0};
    for (size_t i = 0; i < kept; i++)
        PUSH(items, abbreviated(node->items[i], depth - 1));
    if (kept < count)
        PUSH(items, sx_symbol("..."));
    return sx_is(node, SX_DOTTED) && kept == count ? new_sequence(SX_DOTTED, items.items, count)
                                                   : list_of(items);
}

/* A string that changes stays whole, as its mutants may differ only near its end. */
static const sx_node *as_changed(const sx_node *node) {
    return sx_is(node, SX_STRING) ? node : abbreviated(node, 1);
}

static const sx_node *all_as_changed(node_array nodes) {
    node_array items = {0};
    for (size_t i = 0; i < nodes.count; i++)
        PUSH(items, as_changed(nodes.items[i]));
    return list_of(items);
}

static const sx_node *neighbours_of(const sx_node *node) {
    const sx_node *list = node->parent;
    node_array items = {0};
    for (size_t i = 0; list->parent && i < slot_count(list); i++)
        if (i == 0 ||
            (i + NEIGHBOURS_A_SIDE >= node->position && i <= node->position + NEIGHBOURS_A_SIDE))
            PUSH(items, abbreviated(list->items[i], 1));
        else if (items.count > 0 && !is_ellipsis(items.items[items.count - 1]))
            PUSH(items, sx_symbol("..."));
    return list_of(items);
}

/* ---- Finding a site ---------------------------------------------------------------------- */

static const char *function_within(const char *outer, const sx_node *node) {
    if (node->parent->parent && !defines_function(node))
        return outer;
    return format("%s%s%s", outer, *outer ? "/" : "", string_of(form_name(node)));
}

static const char *function_of(const sx_node *node) {
    return node->parent ? function_within(function_of(node->parent), node) : "";
}

static const sx_node *key_of(const char *function, const sx_node *changed) {
    return sx_integer((int64_t)hash_add(hash_text(text_of(function)), stable_hash(changed)));
}

static void add_items(site_index *index, const sx_node *list, const char *outer) {
    for (size_t i = 0; has_items(list) && i < slot_count(list); i++) {
        const sx_node *node = list->items[i];
        const char *function = function_within(outer, node);
        node_map_entry *entry = node_map_add(&index->nodes, key_of(function, as_changed(node)));
        node_array *alike = entry->pointer = entry->pointer ? entry->pointer : NEW(node_array);
        PUSH(*alike, node);
        add_items(index, node, function);
    }
}

site_index index_sites(const sx_source *source) {
    site_index index = {.source = source};
    add_items(&index, source->forms, "");
    return index;
}

static size_t *count_of(node_map *counts, const sx_node *datum) {
    return &node_map_add(counts, sx_integer((int64_t)stable_hash(datum)))->number;
}

static node_map counted_items(const sx_node *list, int depth) {
    node_map counts = {0};
    for (size_t i = 0; i < slot_count(list); i++)
        ++*count_of(&counts, abbreviated(list->items[i], depth));
    return counts;
}

/* Counts the wanted items that the list lacks, where both are abbreviated to this depth. */
static size_t count_missing(const sx_node *wanted, const sx_node *list, int depth) {
    node_map left = counted_items(list, depth);
    size_t missing = 0;
    for (size_t i = 0; i < wanted->length; i++) {
        size_t *count = count_of(&left, abbreviated(wanted->items[i], depth));
        missing += *count == 0 && !is_ellipsis(wanted->items[i]);
        *count -= *count > 0;
    }
    return missing;
}

static bool mentions(const sx_node *node, const sx_node *name) {
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        if (mentions(node->items[i], name))
            return true;
    return sx_equal(node, name);
}

/* Whether the lists differ only in operands whose old names have left the function. */
static bool is_renamed(const sx_node *wanted, const sx_node *list) {
    const sx_node *function = list;
    while (function->parent && function->parent->parent && !defines_function(function))
        function = function->parent;
    for (size_t i = 0; i < wanted->length && wanted->length == slot_count(list); i++) {
        const sx_node *old = wanted->items[i], *new = abbreviated(list->items[i], 1);
        if (!sx_equal(old, new) &&
            (i == 0 || !sx_is(old, SX_SYMBOL) || !sx_is(new, SX_SYMBOL) || mentions(function, old)))
            return false;
    }
    return wanted->length == slot_count(list);
}

/* A neighbour that was edited inside is half lost. Gives SIZE_MAX if the list does not fit. */
static size_t distance_to(const site *wanted, const sx_node *list) {
    size_t lost = count_missing(wanted->in, list, 0), neighbours = 0;
    for (size_t i = 1; i < wanted->in->length; i++)
        neighbours += !is_ellipsis(wanted->in->items[i]);
    if (count_missing(wanted->from, list, 1) > 0 ||
        (!has_items(wanted->from->items[0]) && lost > 0 && 2 * lost >= neighbours &&
         !is_renamed(wanted->in, list)))
        return SIZE_MAX;
    return lost + count_missing(wanted->in, list, 1) +
           (wanted->within && list->parent ? count_missing(wanted->within, list->parent, 1) : 0);
}

site_matches find_site(const site_index *index, const site *wanted) {
    const node_map_entry *entry =
        node_map_find(&index->nodes, key_of(wanted->function, wanted->from->items[0]));
    const node_array *alike = entry ? entry->pointer : NULL;
    site_matches found = {0};
    size_t least = SIZE_MAX, distance = 0;
    for (size_t i = 0; alike && i < alike->count; i++) {
        const sx_node *node = alike->items[i];
        if (i == 0 || node->parent != alike->items[i - 1]->parent)
            distance = distance_to(wanted, node->parent);
        found.nodes.count = distance < least ? 0 : found.nodes.count;
        if (distance <= least && distance != SIZE_MAX)
            PUSH(found.nodes, node);
        least = MIN(least, distance);
    }
    found.is_exact = least == 0;
    return found;
}

/* ---- Describing a mutant ----------------------------------------------------------------- */

typedef struct {
    node_array from, to;
} difference;

static node_array items_of(const sx_node *list) {
    return (node_array){list->items, slot_count(list), slot_count(list)};
}

/* An insertion is told by the item beside it, so `from` is empty only if `old` is. */
static difference differing(node_array old, node_array new) {
    size_t start = 0, end = 0;
    difference found = {0};
    while (start + 1 < old.count &&
           start < new.count &&sx_equal(old.items[start], new.items[start]))
        start++;
    while (start + end + 1 < old.count &&
           start + end <
               new.count &&sx_equal(old.items[old.count - 1 - end], new.items[new.count - 1 - end]))
        end++;
    for (size_t i = start; i + end < MAX(old.count, new.count); i++) {
        if (i > start && old.count == new.count &&sx_equal(old.items[i], new.items[i]))
            continue;
        if (i + end < old.count)
            PUSH(found.from, old.items[i]);
        if (i + end < new.count)
            PUSH(found.to, new.items[i]);
    }
    return found;
}

/* Goes down while one list changes into another that keeps some of its items. */
static difference innermost(difference outer) {
    if (outer.from.count != 1 || outer.to.count != 1)
        return outer;
    const sx_node *old = outer.from.items[0], *new = outer.to.items[0];
    if (!has_items(old) || old->kind != new->kind)
        return outer;
    difference inner = differing(items_of(old), items_of(new));
    return inner.from.count < slot_count(old) || inner.from.count == 1 ? innermost(inner) : outer;
}

/* Only the top-level forms that the edits touch are read again. */
static difference difference_by(const sx_source *source, const edit_list *edits) {
    const sx_node *forms = source->forms;
    sx_span span = edits->count > 0
                       ? (sx_span){edits->items[0].start, edits->items[edits->count - 1].end}
                       : sx_span_of(forms->items[0]);
    size_t first = position_at(forms, span.start), last = position_at(forms, span.end);
    span = (sx_span){MIN(span.start, forms->items[first]->start),
                     MAX(span.end, forms->items[last]->end)};
    buffer text = {0};
    put_edited(&text, source, span, edits);
    const sx_source *edited = read_fragment(
        "", buffer_text(&text), notation_at(source, forms->items[first]), &(sx_error){0});
    return innermost(differing((node_array){forms->items + first, last + 1 - first, 0},
                               edited ? items_of(edited->forms) : (node_array){0}));
}

site site_of(const site_index *index, const edit_list *edits, const sx_node **node) {
    difference change = difference_by(index->source, edits);
    assert(change.from.count > 0);
    *node = change.from.items[0];
    site made = {function_of(*node), all_as_changed(change.from), all_as_changed(change.to),
                 .in = neighbours_of(*node)};
    node_array twins = find_site(index, &made).nodes;
    if (twins.count > 1 && (*node)->parent->parent) {
        site wider = made;
        wider.within = neighbours_of((*node)->parent);
        node_array fewer = find_site(index, &wider).nodes;
        made = fewer.count < twins.count ? wider : made;
        twins = fewer;
    }
    made.twins = twins.count;
    for (size_t i = 0; i < twins.count; i++)
        made.nth = twins.items[i] == *node ? i + 1 : made.nth;
    return made;
}
