/* What a mutation does to the tree. */
#ifndef ENGINE_MUTATION_H
#define ENGINE_MUTATION_H

#include "datum/node.h"

/* The last item that a replacement takes away. */
static inline const sx_node *last_replaced(sx_mutation mutation) {
    return mutation.other ? mutation.other : mutation.node;
}

/* Whether the node's list gains or loses items. */
static inline bool changes_length(sx_mutation mutation) {
    return mutation.operation == SX_DELETE || mutation.operation == SX_INSERT ||
           (mutation.operation == SX_REPLACE && mutation.other);
}

/* What stands in the node's place after a replacement, a wrap or an exchange. */
const sx_node *replacement_of(sx_mutation mutation);

/* The innermost list that holds everything the mutation changes. */
const sx_node *container_of(sx_mutation mutation);

/* A copy of the container, or of a list around it, with the mutation made. It shares the rest. */
const sx_node *with_mutation(const sx_node *list, sx_mutation mutation);

/* How a proper list differs from another: from item `first` on, so many items give way to so many.
 * All before and after those are equal. */
typedef struct {
    size_t first, removed, added;
    bool is_exchange; /* the first and the last of them change places, and the rest stay */
} list_change;

list_change change_between(const sx_node *before, const sx_node *after);

/* Whether `node` is `ancestor` or stands somewhere inside it. */
bool is_within(const sx_node *node, const sx_node *ancestor);

#endif
