/* Finds the regions in which a mutant's value can be compared with the original's: the largest
 * expressions and bodies that have no effect, so that evaluating them twice changes nothing. */
#include "prune/reasons.h"
#include "runner/sites.h"

static bool is_in_function(const sx_node *node) {
    for (; node; node = node->parent)
        if (sx_length(node) > 1 && role_of(node->items[1]) == ROLE_FORMALS)
            return true;
    return false;
}

/* A function that is only made shows nothing of what its body would give. */
static bool is_region(const analysis *a, switch_site site) {
    if (site.skip == 0)
        return !is_standard_form(a, site.node, "lambda λ case-lambda") &&
               has_no_effect(a, site.node);
    for (size_t i = site.skip; i < site.node->length; i++)
        if (!has_no_effect(a, site.node->items[i]))
            return false;
    return true;
}

/* A constant always differs from its mutant, which says nothing about the tests. */
switch_site region_around(const analysis *a, switch_site site) {
    switch_site largest = {0};
    if (!site.node || is_typed(a) || !is_in_function(site.node))
        return largest;
    for (const sx_node *node = site.node; node->parent; node = node->parent) {
        switch_site next = site_at(node);
        if (next.node && !is_region(a, next))
            break;
        largest = next.node && is_in_function(node) ? next : largest;
        /* A default value and an inner function may run when the code around them does not. */
        if (next.skip > 0 || role_of(node) == ROLE_FORMALS)
            break;
    }
    largest.kind = SITE_REGION;
    return largest.node && largest.skip == 0 && is_constant(a, largest.node) ? (switch_site){0}
                                                                             : largest;
}
