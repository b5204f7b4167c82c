/* Finds mutations that break a form, or touch only what has no behaviour. They are told by the
 * roles of what they move, and not by their mutator. */
#include "engine/mutation.h"
#include "prune/reasons.h"

static const char SHAPE[] = "the form loses its shape";
static const char KEYWORD[] = "a keyword is parted from its value";
static const char NO_RESULT[] = "the body no longer ends with an expression";
static const char UNBINDS[] = "a name loses its binding";
static const char INTERFACE[] = "only an import or an export changes";
static const char TYPE[] = "only a type changes";

const sx_node *owner_of(const sx_node *node) {
    for (int level = 0; level < MOST_LEVELS && (node = node->parent)->parent; level++)
        if (is_in_body(node) ||
            (presumed_role(node) >= ROLE_EXPRESSION && presumed_role(node) <= ROLE_MACRO))
            return node;
    return NULL;
}

/* Gives what is left of `room` after a list's parts, not counting those inside expressions. */
static size_t room_after(const sx_node *list, size_t room) {
    room -= list->length < room ? list->length : room;
    for (size_t i = 0; room > 0 && i < list->length; i++)
        if (has_items(list->items[i]) && !is_evaluated(list->items[i]) &&
            !is_in_body(list->items[i]))
            room = room_after(list->items[i], room);
    return room;
}

/* Matches the mutated form against its row, or its new head's. This is slow, but certain. */
static const char *unless_fits(const analysis *a, sx_mutation mutation) {
    const sx_node *owner = owner_of(mutation.node);
    if (!owner || room_after(owner, MOST_PARTS) == 0)
        return NULL;
    const sx_node *mutant = with_mutation(owner, mutation), *head = sx_item(mutant, 0);
    const form *row = sx_is(head, SX_SYMBOL) ? meaning_at(&a->scope, head, owner->start).row : NULL;
    return row && fits_form(&a->scope, mutant, row) ? NULL : SHAPE;
}

static const sx_node *item_beside(const sx_node *node, int step) {
    return sx_item(node->parent, (size_t)node->position + step);
}

static bool is_before_ellipsis(const sx_node *node) {
    const sx_node *next = item_beside(node, 1);
    return next && presumed_role(next) == ROLE_WORD && is_ellipsis(next);
}

static bool is_declaration(const sx_node *node) {
    return is_in_body(node) && !is_evaluated(node) && presumed_role(node) != ROLE_WORD;
}

static bool is_in_pattern(const sx_node *node) {
    return presumed_role(node->parent) == ROLE_PATTERN;
}

static bool has_only_expressions(const sx_node *list) {
    for (size_t i = 1; i < list->length; i++)
        if (!is_evaluated(list->items[i]) && list->items[i]->kind != SX_KEYWORD)
            return false;
    return true;
}

static const char *replace_operator(const analysis *a, sx_mutation mutation) {
    const sx_node *old = mutation.node, *list = old->parent;
    meaning head = meaning_at(&a->scope, mutation.datum, old->start);
    if (head.row)
        return head.row == meaning_of_head(&a->scope, list).row ? NULL : unless_fits(a, mutation);
    return has_only_expressions(list) ? breaks_arity(a, head, list->length - 1) : SHAPE;
}

static bool is_operator(const sx_node *node) {
    return node->position == 0 && owner_of(node) == node->parent;
}

static const char *replace_code(const analysis *a, sx_mutation mutation) {
    const sx_node *node = mutation.node, *datum = mutation.datum;
    if (datum->kind == SX_KEYWORD && a->scope.family != FOR_SCHEME)
        return KEYWORD;
    const char *lack = lacks_name(a, node, datum);
    if (lack || mutation.operation == SX_WRAP)
        return lack;
    if (is_before_ellipsis(node) && !datum->parent && !has_items(datum))
        return SHAPE;
    bool is_new_name = datum->kind == SX_SYMBOL && !datum->parent;
    return is_new_name && is_operator(node) ? replace_operator(a, mutation) : NULL;
}

static const char *replace_word(const analysis *a, sx_mutation mutation) {
    const sx_node *word = mutation.node;
    if (mutation.operation == SX_WRAP)
        return SHAPE;
    if (is_operator(word) && mutation.datum->kind == SX_SYMBOL)
        return replace_code(a, mutation);
    /* The alternatives of an `or` pattern must bind the same names. */
    if (is_in_pattern(word) && has_binder(word->parent))
        return UNBINDS;
    bool is_in_call = is_evaluated(word->parent) && is_evaluated(word->parent->items[0]);
    return is_in_call && mutation.datum->kind == SX_KEYWORD ? NULL : unless_fits(a, mutation);
}

static const char *replace_name(const analysis *a, sx_mutation mutation) {
    const sx_node *name = mutation.node;
    if (mutation.operation == SX_WRAP || mutation.datum->kind != SX_SYMBOL)
        return SHAPE;
    /* The names of methods and fields are not looked up until the program runs. */
    if (!binding_at(&a->scope, name, name->start) || !sx_is_form(name->parent, "set!"))
        return is_in_pattern(name) && !binding_at(&a->scope, mutation.datum, name->start) ? SHAPE
                                                                                          : NULL;
    return binding_at(&a->scope, mutation.datum, name->start) ? NULL : UNBINDS;
}

static const char *replace_pattern(sx_mutation mutation) {
    const sx_node *node = mutation.node;
    if (!is_sure(node) && node->kind <= SX_DOTTED)
        return UNBINDS;
    return has_binder(node) && !mutation.datum->parent ? UNBINDS : NULL;
}

static const char *replace(const analysis *a, sx_mutation mutation) {
    const sx_node *node = mutation.node;
    if (mutation.other)
        return is_in_body(node) || is_evaluated(node) ? lacks_name(a, node, mutation.datum)
               : presumed_role(node) == ROLE_DATA     ? NULL
                                                      : SHAPE;
    switch (presumed_role(node)) {
    case ROLE_EXPRESSION:
    case ROLE_MESSAGE:
        return replace_code(a, mutation);
    case ROLE_WORD:
        return replace_word(a, mutation);
    case ROLE_NAME:
        return replace_name(a, mutation);
    case ROLE_BINDER:
        return UNBINDS;
    case ROLE_PATTERN:
        return replace_pattern(mutation);
    case ROLE_DATA:
        return NULL;
    default:
        if (mutation.datum->parent || mutation.operation == SX_WRAP)
            return SHAPE;
        if (is_in_body(node))
            return has_items(mutation.datum) ? NULL : UNBINDS;
        return unless_fits(a, mutation);
    }
}

static const char *after_deleting(const analysis *a, sx_mutation mutation) {
    const sx_node *node = mutation.node, *previous = item_beside(node, -1);
    node_role role = presumed_role(node);
    if (role == ROLE_WORD || is_before_ellipsis(node))
        return node->kind == SX_KEYWORD ? KEYWORD : SHAPE;
    if (is_declaration(node) || role == ROLE_BINDER || role == ROLE_BINDING || role == ROLE_FORMALS)
        return UNBINDS;
    if (is_in_pattern(node) && has_binder(node) && !sx_is_form(node->parent, "or"))
        return UNBINDS;
    if (ends_body(node) && previous && is_in_body(previous))
        return is_declaration(previous) ? NO_RESULT : NULL;
    if (previous && previous->kind == SX_KEYWORD && presumed_role(previous) == ROLE_WORD)
        return KEYWORD;
    if (place_of(node) == PLACE_FIXED || ends_body(node))
        return unless_fits(a, mutation);
    if (!is_evaluated(node->parent) || !is_evaluated(node->parent->items[0]))
        return NULL;
    return breaks_arity(a, meaning_of_head(&a->scope, node->parent), node->parent->length - 2);
}

static const char *after_inserting(const analysis *a, sx_mutation mutation) {
    const sx_node *list = mutation.node->parent;
    if (is_in_body(mutation.node) || presumed_role(mutation.node) == ROLE_DATA)
        return NULL;
    if (!is_evaluated(list) || !is_evaluated(list->items[0]))
        return unless_fits(a, mutation);
    return breaks_arity(a, meaning_of_head(&a->scope, list), list->length);
}

enum { CLASS_ENDS_BODY = 1 << 8, CLASS_BEFORE_ELLIPSIS = 1 << 9, CLASS_KEYWORD = 1 << 10 };

unsigned exchange_class(const sx_node *node) {
    return node->role | (ends_body(node) ? CLASS_ENDS_BODY : 0) |
           (is_before_ellipsis(node) ? CLASS_BEFORE_ELLIPSIS : 0) |
           (node->kind == SX_KEYWORD && presumed_role(node) == ROLE_WORD ? CLASS_KEYWORD : 0);
}

/* Tells whether the node is an unknown macro's operand, taken for a form by its shape alone. */
static bool is_presumed_operand(const sx_node *node) {
    return presumed_role(node->parent->items[0]) == ROLE_UNKNOWN &&
           place_of(node) == PLACE_REPEATED && presumed_role(node) != ROLE_CLAUSE;
}

/* Nodes of one kind can take each other's place. */
static node_role kind_of(const sx_node *node) {
    node_role role = presumed_role(node);
    if (is_presumed_operand(node))
        return ROLE_UNKNOWN;
    if ((role == ROLE_BINDER || role == ROLE_DATA) && is_in_pattern(node))
        return ROLE_PATTERN;
    if (role == ROLE_BINDER || role == ROLE_FORMALS)
        return presumed_role(node->parent) == ROLE_INTERFACE ? ROLE_INTERFACE : ROLE_FORMALS;
    return role == ROLE_MESSAGE ? ROLE_EXPRESSION : role;
}

static const char *exchange_in_body(const sx_node *a, const sx_node *b) {
    if ((ends_body(a) || ends_body(b)) && is_declaration(a) != is_declaration(b))
        return NO_RESULT;
    if (is_evaluated(a) || is_evaluated(b))
        return NULL;
    bool are_values = kind_of(a) == ROLE_DEFINITION && kind_of(b) == ROLE_DEFINITION;
    return are_values ? NULL : "only declarations are reordered";
}

const char *breaks_by_class(const sx_node *a, const sx_node *b, bool edits_types) {
    node_role x = kind_of(a), y = kind_of(b);
    if (x == ROLE_WORD || y == ROLE_WORD)
        return a->kind == SX_KEYWORD || b->kind == SX_KEYWORD ? KEYWORD : SHAPE;
    if (x == ROLE_INTERFACE && y == ROLE_INTERFACE)
        return INTERFACE;
    if (x == ROLE_TYPE && y == ROLE_TYPE)
        return edits_types ? NULL : TYPE;
    if (is_before_ellipsis(a) != is_before_ellipsis(b) && !is_sure(a))
        return SHAPE;
    if (x == ROLE_UNKNOWN && y == ROLE_UNKNOWN)
        return NULL;
    if (is_in_body(a) && is_in_body(b))
        return exchange_in_body(a, b);
    if (x != y)
        return SHAPE;
    if (place_of(a) == PLACE_REPEATED && place_of(b) == PLACE_REPEATED)
        return NULL;
    if (x == ROLE_FORMALS)
        return owner_of(a) == a->parent ? UNBINDS : NULL;
    return x == ROLE_CLAUSE || x == ROLE_NAME || (a->role ^ b->role) & MARK_PINNED ? SHAPE : NULL;
}

static bool is_type_name(const sx_node *datum) {
    return sx_is(datum, SX_SYMBOL) && datum->length > 0 && datum->bytes[0] >= 'A' &&
           datum->bytes[0] <= 'Z';
}

/* Two keywords of one function's parameters can change places. */
static bool renames_keywords(const sx_node *a, const sx_node *b) {
    return a->kind == SX_KEYWORD && b->kind == SX_KEYWORD && a->parent == b->parent &&
           role_of(a->parent) == ROLE_FORMALS;
}

/* In a `match` pattern, an ellipsis may follow any item. */
static bool moves_ellipsis(const sx_node *a, const sx_node *b) {
    const sx_node *item = is_ellipsis(a) ? b : a, *previous = item_beside(item, -1);
    if (a->parent != b->parent || role_of(a->parent) != ROLE_PATTERN ||
        is_ellipsis(a) == is_ellipsis(b) || !sx_is_one_of(a->parent->items[0], "list vector"))
        return false;
    return item->position > 1 && (!is_ellipsis(previous) || previous == a || previous == b) &&
           (!is_before_ellipsis(item) || item_beside(item, 1) == b);
}

static const char *brings_other_dialect(const analysis *a, sx_mutation mutation) {
    return sx_is(mutation.datum, SX_SYMBOL) && !mutation.datum->parent
               ? lacks_in_dialect(a, mutation.node, mutation.datum)
               : NULL;
}

const char *breaks_syntax(const analysis *a, sx_mutation mutation, bool edits_types) {
    const sx_node *node = mutation.node;
    if (mutation.operation == SX_EXCHANGE) {
        const char *fault = breaks_by_class(node, mutation.other, edits_types);
        if (renames_keywords(node, mutation.other) || moves_ellipsis(node, mutation.other))
            return NULL;
        /* Which parameters may be optional depends on the others. */
        if (fault == SHAPE && presumed_role(node->parent) == ROLE_FORMALS &&
            presumed_role(node) != ROLE_WORD && presumed_role(mutation.other) != ROLE_WORD)
            fault = unless_fits(a, mutation);
        return fault ? fault : leaves_scope(a, node, mutation.other);
    }
    if (presumed_role(node) == ROLE_UNKNOWN)
        return brings_other_dialect(a, mutation);
    if (presumed_role(node) == ROLE_INTERFACE && !mutation.other)
        return INTERFACE;
    if (presumed_role(node) == ROLE_TYPE && !mutation.other)
        return (edits_types || is_type_name(mutation.datum)) && !is_in_body(node) ? NULL : TYPE;
    if (edits_types && is_type_name(mutation.datum) && presumed_role(node) != ROLE_DATA)
        return "a type stands where there was none";
    if (mutation.operation == SX_DELETE)
        return after_deleting(a, mutation);
    const char *fault =
        mutation.operation == SX_INSERT ? after_inserting(a, mutation) : replace(a, mutation);
    return fault || presumed_role(node) == ROLE_DATA ? fault : brings_other_dialect(a, mutation);
}
