/* Turns the binders that a match has found into bindings. */
#include "analysis/match.h"

static sx_span reach_of(const binder *found, const sx_node *list, const form *row, sx_span around) {
    reach reach = found->slot->reach;
    if (reach >= REACH_OUTSIDE || (!found->list && row->role != ROLE_EXPRESSION))
        return around;
    list = found->list ? found->list : list;
    if (reach == REACH_ALL)
        return sx_span_of(list);
    bool is_in_body = reach == REACH_BODY && found->body;
    return (sx_span){is_in_body ? found->body->start : found->clause->end, list->end};
}

/* Binds a name that the template spells with the structure for `S` and the field for `F`. */
static void bind_derived(scope *scope, const char *template, const sx_node *structure,
                         binding fields) {
    buffer name = {0};
    for (; *template; template ++) {
        if (*template == 'S' || *template == 'F')
            put_text(&name, node_text(*template == 'S' ? structure : fields.binder));
        else
            put_byte(&name, *template);
    }
    bind_name(scope, new_atom(SX_SYMBOL, buffer_text(&name)), fields);
}

static void bind_structure(scope *scope, const sx_node *structure, binding fields) {
    bool is_field = fields.kind == BINDS_FIELD;
    fields.kind = BINDS_ACCESSOR;
    bind_derived(scope, is_field ? "S-F" : "S?", structure, fields);
    fields.kind = BINDS_VARIABLE;
    bind_derived(scope, is_field ? "set-S-F!" : "make-S", structure, fields);
    fields.kind = BINDS_STRUCTURE;
    if (!is_field)
        bind_name(scope, structure, fields);
}

static void enter_language(scope *scope, const sx_node *language) {
    const sx_node *module = language->parent;
    if (import_language(scope, language))
        return;
    for (size_t i = language->position + 1; i < module->length; i++)
        set_mark(module->items[i], module->items[i]->role | MARK_UNSURE);
}

void bind_found(matcher *m, const sx_node *list, const form *row, sx_span around) {
    const sx_node *structure = NULL;
    for (size_t i = 0; i < m->binders.count; i++) {
        const binder *found = &m->binders.items[i];
        sx_span span = reach_of(found, list, row, around);
        binding fields = {span.start, span.end, found->slot->binds, .binder = found->node};
        structure = fields.kind == BINDS_STRUCTURE ? found->node : structure;
        if (found->slot->reach == REACH_IMPORT)
            import_names(m->scope, found->node, span);
        else if (found->slot->reach == REACH_LANGUAGE)
            enter_language(m->scope, found->node);
        else if (fields.kind != BINDS_STRUCTURE && fields.kind != BINDS_FIELD)
            bind_name(m->scope, found->node, fields);
        else if (structure)
            bind_structure(m->scope, structure, fields);
    }
}
