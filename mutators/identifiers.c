/* (define (f) ...) (define (g) ...) (f) => (g), and so for the names of methods and fields. */
#include <stdlib.h>
#include <string.h>

#include "shapes.h"

typedef struct {
    const sx_node **items;
    size_t count;
} names;

typedef void name_finder(const sx_node *member, names *found);

static void add_name(names *found, const sx_node *name) {
    if (!name)
        return;
    if ((found->count & (found->count - 1)) == 0) { /* full at each power of two */
        const sx_node **larger = sx_alloc(2 * (found->count + 1) * sizeof *larger);
        for (size_t i = 0; i < found->count; i++)
            larger[i] = found->items[i];
        found->items = larger;
    }
    found->items[found->count++] = name;
}

static const sx_mutator *bound_to(const sx_mutator *self, names found) {
    sx_mutator *bound = sx_alloc(sizeof *bound);
    *bound = *self;
    bound->data = sx_pool_new(found.items, found.count);
    return bound;
}

static void swap_among_names(const sx_node *symbol, sx_sink *out) {
    const sx_pool *pool = sx_sink_data(out);
    if (pool && sx_pool_has(pool, symbol))
        sx_offer_each(out, symbol, pool);
}

static const sx_mutator *with_definitions(const sx_mutator *self, const sx_node *forms) {
    names found = {0};
    for (size_t i = 0; i < sx_length(forms); i++) {
        const sx_node *form = sx_item(forms, i);
        if (sx_is_pair(form) && sx_is_symbol(sx_item(form, 0), "define"))
            add_name(&found, header_name(sx_item(form, 1)));
    }
    return bound_to(self, found);
}

/* Looks at the direct members of each outermost class. */
static void find_in_classes(const sx_node *node, name_finder *find, names *found) {
    bool is_class = sx_is_form(node, "class") || sx_is_form(node, "class*");
    for (size_t i = 0; sx_is(node, SX_LIST) && i < sx_length(node); i++) {
        if (is_class)
            find(sx_item(node, i), found);
        else
            find_in_classes(sx_item(node, i), find, found);
    }
}

static int by_bytes(const void *a, const void *b) {
    sx_text x = sx_text_of(*(const sx_node *const *)a), y = sx_text_of(*(const sx_node *const *)b);
    int order = memcmp(x.bytes, y.bytes, x.length < y.length ? x.length : y.length);
    return order ? order : (x.length > y.length) - (x.length < y.length);
}

static names member_names(const sx_node *forms, name_finder *find) {
    names found = {0}, distinct = {0};
    find_in_classes(forms, find, &found);
    if (found.count > 0)
        qsort(found.items, found.count, sizeof *found.items, by_bytes);
    for (size_t i = 0; i < found.count; i++)
        if (i == 0 || !sx_equal(found.items[i - 1], found.items[i]))
            add_name(&distinct, found.items[i]);
    return distinct;
}

static void find_method(const sx_node *member, names *found) {
    if (sx_is(member, SX_LIST) && sx_is(sx_item(member, 1), SX_LIST) &&
        sx_is_one_of(sx_item(member, 0), "define/public define/pubment define/public-final"))
        add_name(found, header_name(sx_item(member, 1)));
}

/* The symbol in `name` or (internal name); else NULL. */
static const sx_node *external_name(const sx_node *node) {
    if (sx_is_form(node, NULL) && sx_length(node) == 2)
        node = sx_item(node, 1);
    return sx_is(node, SX_SYMBOL) ? node : NULL;
}

static const sx_node *field_name(const sx_node *member, size_t i) {
    const sx_node *clause = sx_item(member, i);
    if (sx_is_form(member, "inherit-field"))
        return external_name(clause);
    return sx_is_pair(clause) ? external_name(sx_item(clause, 0)) : NULL;
}

static void find_fields(const sx_node *member, names *found) {
    if (!sx_is_form(member, "field") && !sx_is_form(member, "inherit-field"))
        return;
    for (size_t i = 1; i < sx_length(member); i++)
        if (!field_name(member, i))
            return;
    for (size_t i = 1; i < sx_length(member); i++)
        add_name(found, field_name(member, i));
}

static const sx_mutator *with_methods(const sx_mutator *self, const sx_node *forms) {
    return bound_to(self, member_names(forms, find_method));
}

static const sx_mutator *with_fields(const sx_mutator *self, const sx_node *forms) {
    return bound_to(self, member_names(forms, find_fields));
}

static const sx_mutator top_level = {
    .name = "top-level-id-swap",
    .summary = "replace a name that the file defines by each other such name",
    .example = "(define width 4) (define height 3) (/ width 2)",
    .survivor = "No test tells these two definitions apart here.",
    .kinds = SX_KIND(SX_SYMBOL),
    .mutate = swap_among_names,
    .with_scope = with_definitions,
};
SX_REGISTER(top_level)

static const sx_mutator method = {
    .name = "method-id-swap",
    .summary = "replace the name of a public method by that of each other one in the file",
    .example = "(class object% (define/public (open) 1) (define/public (shut) 0))",
    .survivor = "No test tells these two methods apart here.",
    .kinds = SX_KIND(SX_SYMBOL),
    .mutate = swap_among_names,
    .with_scope = with_methods,
};
SX_REGISTER(method)

static const sx_mutator field = {
    .name = "field-id-swap",
    .summary = "replace the name of a field by that of each other one in the file",
    .example = "(class object% (field [x 0] [y 0]) (set! x 1))",
    .survivor = "No test gives these two fields different values and then looks at them.",
    .kinds = SX_KIND(SX_SYMBOL),
    .mutate = swap_among_names,
    .with_scope = with_fields,
};
SX_REGISTER(field)
