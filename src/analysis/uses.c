/* Notes on each binding how the file uses it. */
#include "analysis/program.h"

/* A macro may assign any name that it is given. */
static bool may_be_target(const sx_node *name) {
    if (presumed_role(name) == ROLE_NAME)
        return true;
    return role_of(name) == ROLE_UNKNOWN && presumed_role(name) != ROLE_WORD &&
           (name->position > 0 || !is_evaluated(name));
}

static bool is_in_own_definition(const binding *function, const sx_node *name) {
    const sx_node *definition = function->binder->parent->parent;
    return sx_is(function->binder->parent, SX_LIST) && function->binder->position == 0 &&
           definition && definition->start <= name->start && name->end <= definition->end;
}

static void note_free_name(analysis *a, const sx_node *name) {
    if ((is_evaluated(name) || presumed_role(name) == ROLE_UNKNOWN) &&
        !binding_at(&a->scope, name, name->start))
        node_map_add(&a->free_names, name);
}

static void note_use(analysis *a, const sx_node *name) {
    if (a->scope.is_open && a->scope.family == FOR_SCHEME)
        note_free_name(a, name);
    bool is_operator = name->position == 0 && is_evaluated(name) && is_evaluated(name->parent);
    if (!is_operator && !may_be_target(name))
        return;
    binding *found = (binding *)binding_at(&a->scope, name, name->start);
    if (!found || found->kind != BINDS_VARIABLE)
        return;
    if (!is_operator)
        found->may_be_assigned = true;
    else if (!found->is_called)
        found->is_called = !is_in_own_definition(found, name) && !is_test_code(a, name);
}

void note_uses(analysis *a, const sx_node *list) {
    for (size_t i = 0, count = slot_count(list); i < count; i++) {
        const sx_node *item = list->items[i];
        if (item->kind == SX_SYMBOL)
            note_use(a, item);
        else if (has_items(item))
            note_uses(a, item);
    }
}
