/* The order in which mutators are shown a file's nodes: each node, then its items left to right.
 * That is repeated for each round of the plan. */
#ifndef ENGINE_WALK_H
#define ENGINE_WALK_H

#include "engine/plan.h"
#include "engine/selector.h"

/* Where a list keeps its tests, while the plan hides atomic ones. */
typedef enum { SHAPE_OTHER, SHAPE_IF, SHAPE_COND, SHAPE_CLAUSE } list_shape;

typedef struct {
    const sx_node *const *items;
    uint32_t next, end;
    list_shape shape;
} walk_frame;

/* Starts as {plan, forms}. */
typedef struct {
    const sx_plan *plan; /* This is the present round's. */
    const sx_node *forms;
    size_t forms_begun;
    walk_frame frame;
    ARRAY(walk_frame) outer;
} walk;

/* The next node, or NULL at the end. */
const sx_node *walk_next(walk *w);

static inline const sx_node *walk_form(const walk *w) {
    return w->forms->items[w->forms_begun - 1];
}

#endif
