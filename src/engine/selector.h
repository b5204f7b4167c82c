/* Selectors: which parts of a form mutators see. Where that is not a node of the source, they are
 * shown a view, a list of the source's own nodes. */
#ifndef ENGINE_SELECTOR_H
#define ENGINE_SELECTOR_H

#include "datum/node.h"

/* The items of `list` from `first` on are to be walked. */
typedef struct {
    const sx_node *list;
    size_t first;
} selection;

/* For every selector but SX_ALL_FORMS. `list` is NULL for a form that is passed over. */
selection select_body(sx_top_level selector, const sx_node *form);

/* The node without Typed Racket's annotations, or NULL if it is one. */
const sx_node *select_untyped(const sx_node *node);

/* Whether this is the `begin` that heads the view of a function's body. */
static inline bool is_unwritten(const sx_node *node) { return !node->parent; }

/* The node of the source that a view shows; any other node is itself. */
static inline const sx_node *behind_view(const sx_node *node) {
    return node->flags & NODE_VIEW ? node->parent : node;
}

/* Restates a mutation of a view as one of the source. False if it is no mutant. */
bool see_through_view(sx_mutation *mutation);

#endif
