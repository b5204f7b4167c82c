/* Walks the tree to give each node its role. Matching a form marks its parts down to the
 * expressions in them, and the walk goes on from those. A body's definitions are matched before
 * anything else in it, since their names hold in all of it. */
#include "analysis/program.h"

static void visit(analysis *a, const sx_node *node);

static unsigned unsure_if(bool condition) { return condition ? MARK_UNSURE : 0; }

static bool match(analysis *a, const sx_node *list, meaning head, sx_span around) {
    unsigned flags = unsure_if(!is_sure(list) || head.referent != REFERS_TO_FORM);
    return head.row && match_form(&a->matcher, list, head.row, flags, around);
}

static void note_test(analysis *a, const sx_node *list, meaning head) {
    if (is_test_form(list, head))
        PUSH(a->tests, sx_span_of(list));
}

static bool is_in_square_brackets(const analysis *a, const sx_node *node) {
    return node->kind == SX_LIST && a->source->text.bytes[node->start] == '[';
}

/* Nothing is presumed of the operands unless `flags` says so. */
static void make_opaque(const analysis *a, const sx_node *list, unsigned flags) {
    unsigned mark = list->role;
    set_mark(list, ROLE_UNKNOWN | flags);
    mark_inside(list);
    set_mark(list, mark);
    for (size_t i = 1; flags && i < list->length; i++)
        if (is_in_square_brackets(a, list->items[i]))
            set_role(list->items[i], ROLE_CLAUSE);
}

/* A class looks inside a definition for its method's lambda, through any let around that. */
static void pin_method(const sx_node *definition) {
    const sx_node *value = definition->items[definition->length - 1];
    if (!is_evaluated(value) || !sx_is_pair(value) || is_in_body(value))
        return;
    bool wraps = sx_is_one_of(value->items[0], "let let* letrec let-values letrec-values");
    set_mark(value, value->role | MARK_PINNED | unsure_if(wraps));
}

static void declare(analysis *a, const sx_node *item, sx_span around);

static void declare_spliced(analysis *a, const sx_node *list, sx_span around) {
    for (size_t i = 1; i < list->length; i++) {
        const sx_node *item = list->items[i];
        if (!is_in_body(item))
            continue;
        set_place(item, ends_body(list) ? PLACE_BODY : PLACE_DECLARATIONS);
        set_mark(item, item->role | (list->role & MARK_PINNED));
        declare(a, item, around);
    }
}

/* By convention (define-thing name ...) binds that name, as something or other. */
static void declare_unknown(analysis *a, const sx_node *list, meaning head, sx_span around) {
    const sx_node *name = sx_item(list, 1);
    while (sx_is_pair(name))
        name = name->items[0];
    if (sx_is(name, SX_SYMBOL))
        bind_name(&a->scope, name,
                  (binding){around.start, around.end, BINDS_UNKNOWN, .binder = name});
    make_opaque(a, list, unsure_if(head.referent != REFERS_TO_MACRO || !is_sure(list)));
    set_mark(list, place_of(list) | ROLE_DEFINITION | MARK_UNSURE);
    if (sx_is(name, SX_SYMBOL) && !is_sure(name))
        set_mark(list->items[1], (name->parent == list ? ROLE_BINDER : ROLE_FORMALS) | MARK_UNSURE);
}

static bool is_named_like_definition(const sx_node *list, meaning head) {
    static const char *const prefixes[] = {"define-", "define/", "define*", "-define", "def-"};
    if (!sx_is_form(list, NULL) || head.referent == REFERS_TO_VARIABLE || is_standard(head))
        return false;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(node_text(list->items[0]), prefixes[i]))
            return true;
    return false;
}

/* A class's members arrive here with MARK_PINNED set. */
static void declare(analysis *a, const sx_node *item, sx_span around) {
    meaning head = meaning_of_head(&a->scope, item);
    bool declares = head.row && (head.row->role != ROLE_EXPRESSION || head.row->is_splicing);
    set_role(item, is_ellipsis(item) && !is_sure(item) ? ROLE_WORD : ROLE_EXPRESSION);
    if (declares && match(a, item, head, around)) {
        set_role(item, head.row->is_splicing ? ROLE_DEFINITION : head.row->role);
        note_test(a, item, head);
        if (head.row->role == ROLE_TYPE)
            PUSH(a->types, item);
        if (head.row->is_splicing)
            declare_spliced(a, item, around);
        else if (item->role & MARK_PINNED)
            pin_method(item);
    } else if (is_named_like_definition(item, head)) {
        declare_unknown(a, item, head, around);
    }
    set_mark(item, item->role & ~MARK_PINNED);
}

/* Gives the bytes in which a body's definitions hold. Those of `local` have their own list. */
static sx_span span_of_body(const sx_node *first) {
    const sx_node *list = first->parent;
    if (!list->parent)
        return (sx_span){0, UINT32_MAX};
    bool is_apart = presumed_role(list) == ROLE_CLAUSE && place_of(first) == PLACE_DECLARATIONS;
    return (sx_span){first->start, is_apart ? list->parent->end : list->end};
}

static void visit_parts(analysis *a, const sx_node *list) {
    sx_span body = {0};
    for (size_t i = 0, count = slot_count(list); i < count; i++) {
        const sx_node *item = list->items[i];
        if (place_of(item) >= PLACE_BODY && presumed_role(item) == ROLE_UNKNOWN) {
            body = body.end ? body : span_of_body(item);
            for (size_t k = i; k < list->length && is_in_body(list->items[k]); k++)
                declare(a, list->items[k], body);
        }
        if (has_items(item))
            visit(a, item);
    }
}

/* A `begin` in a body is an expression after all if it holds nothing else. */
static void settle_splice(const sx_node *list) {
    if (list->length < 2 || !is_in_body(list->items[1]) || !sx_is_form(list, "begin"))
        return;
    unsigned flags = 0;
    for (size_t i = 1; i < list->length; i++) {
        if (!is_evaluated(list->items[i]) && presumed_role(list->items[i]) != ROLE_WORD)
            return;
        flags |= list->items[i]->role & MARK_UNSURE;
    }
    set_mark(list, place_of(list) | ROLE_EXPRESSION | flags);
}

/* Tells whether a list with an unknown head is written as no function call would be. */
static bool looks_like_macro_use(const analysis *a, const sx_node *list) {
    for (size_t i = 1; i < list->length; i++) {
        const sx_node *item = list->items[i];
        if (item->kind == SX_LIST && (item->length == 0 || is_in_square_brackets(a, item) ||
                                      is_in_square_brackets(a, item->items[0])))
            return true;
    }
    return false;
}

static bool is_keyword_with_value(const sx_node *item) {
    return item->kind == SX_KEYWORD && !is_last(item) &&
           item->parent->items[item->position + 1]->kind != SX_KEYWORD;
}

static void mark_call(const analysis *a, const sx_node *call, meaning head, unsigned flags) {
    bool is_pure =
        head.known ? head.known->is_pure : head.binding && head.binding->kind == BINDS_ACCESSOR;
    node_role role = is_pure ? presumed_role(call) : ROLE_EXPRESSION;
    /* What the file binds may be a method or a structure's name. */
    bool is_pinned =
        head.referent == REFERS_TO_VARIABLE || is_typed(a) || a->scope.family == FOR_TEACHING;
    for (size_t i = 1; i < call->length; i++) {
        const sx_node *item = call->items[i];
        if (is_keyword_with_value(item)) {
            set_mark(item, ROLE_WORD | flags);
            set_mark(call->items[++i], role | flags);
            is_pinned = true;
        } else {
            set_mark(item, (flags && item->kind == SX_SYMBOL && looks_like_word(item)
                                ? ROLE_WORD
                                : role | PLACE_REPEATED) |
                               flags);
        }
    }
    set_mark(call->items[0], role | flags | (is_pinned ? MARK_PINNED : 0));
}

static void visit_expression(analysis *a, const sx_node *list) {
    meaning head = meaning_of_head(&a->scope, list);
    bool is_call = list->items[0]->kind != SX_SYMBOL || head.referent == REFERS_TO_VARIABLE ||
                   head.referent == REFERS_TO_PROCEDURE;
    note_test(a, list, head);
    if (match(a, list, head, sx_span_of(list->parent))) {
        if (head.row->role != ROLE_EXPRESSION)
            set_role(list, head.row->role);
    } else if (list->kind == SX_DOTTED || head.referent == REFERS_TO_MACRO ||
               (!is_call && looks_like_macro_use(a, list))) {
        make_opaque(a, list, unsure_if(head.referent != REFERS_TO_MACRO || !is_sure(list)));
    } else {
        mark_call(a, list, head, unsure_if(!is_call || !is_sure(list)));
    }
    visit_parts(a, list);
    /* Where a definition may stand, any macro may make one. */
    if (!is_call && role_of(list->items[0]) != ROLE_WORD && is_in_body(list) && !ends_body(list))
        set_mark(list, list->role | MARK_UNSURE);
}

/* Among the operands of an imported macro, what is shaped like a form is presumed to be that form.
 */
static bool is_stray_form(const analysis *a, const sx_node *node) {
    if ((node->role & (ROLE_BITS | MARK_UNSURE)) != (ROLE_UNKNOWN | MARK_UNSURE) ||
        is_in_square_brackets(a, node))
        return false;
    const form *row = meaning_of_head(&a->scope, node).row;
    return row && fits_form(&a->scope, node, row);
}

static void visit(analysis *a, const sx_node *node) {
    if (is_stray_form(a, node))
        set_role(node, ROLE_EXPRESSION);
    if (!is_evaluated(node)) {
        visit_parts(a, node);
        if (presumed_role(node) == ROLE_DEFINITION)
            settle_splice(node);
    } else if (sx_is_pair(node)) {
        visit_expression(a, node);
    } else {
        unsigned mark = node->role;
        set_role(node, ROLE_DATA);
        mark_inside(node);
        set_mark(node, mark);
    }
}

void assign_roles(analysis *a) {
    const sx_node *forms = a->source->forms;
    const sx_node *language = a->source->language;
    unsigned flags = unsure_if(language && !is_known_language(language));
    set_mark(forms, ROLE_DEFINITION);
    for (size_t i = 0; i < forms->length; i++)
        set_mark(forms->items[i], PLACE_DECLARATIONS | flags);
    visit_parts(a, forms);
}
