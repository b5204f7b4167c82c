#include "engine/walk.h"

static inline bool is_headed(const sx_node *list, const char *name) {
    return list->items[0]->kind == SX_SYMBOL && text_is(node_text(list->items[0]), name);
}

static list_shape shape_of(const sx_node *list) {
    if (list->length == 4 && is_headed(list, "if"))
        return SHAPE_IF;
    if (!is_headed(list, "cond"))
        return SHAPE_OTHER;
    for (size_t i = 1; i < list->length; i++)
        if (!sx_is_pair(list->items[i]))
            return SHAPE_OTHER;
    return SHAPE_COND;
}

static bool begin_form(walk *w) {
    if (w->forms_begun == w->forms->length && w->plan->next_round) {
        w->plan = w->plan->next_round;
        w->forms_begun = 0;
    }
    if (w->forms_begun == w->forms->length)
        return false;
    uint32_t index = (uint32_t)w->forms_begun++;
    if (w->plan->top_level == SX_ALL_FORMS) {
        w->frame = (walk_frame){w->forms->items, index, index + 1, SHAPE_OTHER};
        return true;
    }
    selection body = select_body(w->plan->top_level, w->forms->items[index]);
    if (body.list)
        w->frame = (walk_frame){body.list->items, body.first, body.list->length, SHAPE_OTHER};
    return true;
}

static void enter(walk *w, const sx_node *list) {
    list_shape shape = w->frame.shape == SHAPE_COND  ? SHAPE_CLAUSE
                       : w->plan->hides_atomic_tests ? shape_of(list)
                                                     : SHAPE_OTHER;
    if (w->frame.next < w->frame.end)
        PUSH(w->outer, w->frame);
    w->frame = (walk_frame){list->items, 0, list->length, shape};
}

const sx_node *walk_next(walk *w) {
    for (walk_frame *frame = &w->frame;;) {
        if (frame->next == frame->end) {
            if (w->outer.count > 0)
                *frame = w->outer.items[--w->outer.count];
            else if (!begin_form(w))
                return NULL;
            continue;
        }
        uint32_t index = frame->next++;
        const sx_node *node = frame->items[index];
        bool is_test = (frame->shape == SHAPE_IF && index == 1) ||
                       (frame->shape == SHAPE_CLAUSE && index == 0);
        if (is_test && node->kind != SX_LIST)
            continue;
        if (w->plan->expressions == SX_UNTYPED && !(node = select_untyped(node)))
            continue;
        if (node->kind == SX_LIST && node->length > 0)
            enter(w, node);
        return node;
    }
}
