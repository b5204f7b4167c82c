/* A repetition takes all that it can, less the fewest items that what follows it needs, and is
 * never undone. So matching takes time in proportion to the form. */
#include "analysis/match.h"

/* The items of a list that are still to be matched. */
typedef struct {
    const sx_node *const *at, *const *end;
} run;

static bool match(matcher *m, const shape *shape, run *items);

void mark_inside(const sx_node *node) {
    if (!has_items(node))
        return;
    unsigned mark = (node->role & (ROLE_BITS | MARK_UNSURE)) | PLACE_REPEATED;
    bool has_words = presumed_role(node) == ROLE_UNKNOWN ||
                     (presumed_role(node) == ROLE_PATTERN && !is_sure(node));
    for (size_t i = 0, count = slot_count(node); i < count; i++) {
        const sx_node *item = node->items[i];
        bool is_word = has_words && i > 0 && looks_like_word(item);
        set_mark(item, is_word ? ROLE_WORD | MARK_UNSURE : mark);
        mark_inside(item);
    }
}

static void mark(const matcher *m, const sx_node *node, unsigned mark) {
    if (!m->is_trial)
        set_mark(node, mark | m->flags);
}

static void mark_whole(const matcher *m, const sx_node *node, unsigned whole) {
    mark(m, node, whole);
    if (!m->is_trial)
        mark_inside(node);
}

/* In a macro's template an ellipsis may follow any item. */
static bool advance(const matcher *m, run *items) {
    for (items->at++; items->at < items->end && is_ellipsis(*items->at); items->at++)
        mark(m, *items->at, ROLE_WORD);
    return true;
}

/* Auxiliary words have their meaning in a form only while the file gives them no other. */
static bool is_auxiliary_word(const sx_node *node) {
    if (node->length == 2)
        return node->bytes[1] == '>' && (node->bytes[0] == '=' || node->bytes[0] == '-');
    return node->length == 4 && memcmp(node->bytes, "else", 4) == 0;
}

static bool is_shadowed(const matcher *m, const sx_node *word) {
    const binding *found = binding_at(m->scope, word, word->start);
    return found && found->kind != BINDS_UNKNOWN;
}

static bool is_code(const matcher *m, const sx_node *node) {
    if (node->kind == SX_SYMBOL)
        return !is_auxiliary_word(node) || is_shadowed(m, node);
    return node->kind != SX_KEYWORD;
}

static bool takes(const matcher *m, const slot *slot, const sx_node *node) {
    switch (slot->takes) {
    case TAKES_CODE:
        return is_code(m, node);
    case TAKES_NO_KEYWORD:
        return node->kind != SX_KEYWORD;
    case TAKES_SYMBOL:
        return node->kind == SX_SYMBOL;
    case TAKES_KEYWORD:
        return node->kind == SX_KEYWORD;
    case TAKES_STRING:
        return node->kind == SX_STRING;
    case TAKES_LITERAL:
        return node->kind > SX_KEYWORD && !has_items(node);
    default:
        return true;
    }
}

static bool match_rest(matcher *m, const shape *shape, run *items) {
    if ((size_t)(items->end - items->at) < shape->fewest)
        return false;
    if (items->at < items->end)
        m->body = *items->at;
    for (; items->at < items->end; items->at++) {
        /* In Scheme a keyword is a constant, and so may end a body. */
        if (!is_code(m, *items->at) &&
            (m->scope->family != FOR_SCHEME || items->at + 1 < items->end))
            return false;
        mark(m, *items->at, shape->slot->mark);
    }
    return true;
}

static bool match_slot(matcher *m, const slot *slot, const sx_node *node) {
    if (!takes(m, slot, node))
        return false;
    mark(m, node, slot->mark);
    if (m->is_trial)
        return true;
    if (!is_evaluated(node))
        mark_inside(node);
    if (slot->reach != REACH_NONE)
        PUSH(m->binders, (binder){node, slot, node, NULL, NULL});
    return true;
}

static bool match_word(const matcher *m, const sx_node *word, const sx_node *node) {
    if (!same_datum(word, node) || (is_auxiliary_word(node) && is_shadowed(m, node)))
        return false;
    mark(m, node, ROLE_WORD);
    return true;
}

static bool match_sequence(matcher *m, const shape *sequence, run *items) {
    size_t reserved = sequence->inner_fewest;
    if ((size_t)(items->end - items->at) < reserved)
        return false;
    for (size_t i = 0; i < sequence->parts.count; i++) {
        const shape *part = sequence->parts.items[i];
        reserved -= part->fewest;
        run allowed = {items->at, items->end - reserved};
        if (!match(m, part, &allowed))
            return false;
        items->at = allowed.at;
    }
    return true;
}

static bool match_whole(matcher *m, const shape *shape, const sx_node *node) {
    run one = {&node, &node + 1};
    return match(m, shape, &one) && one.at == one.end;
}

static bool match_items(matcher *m, const shape *shape, const sx_node *list, size_t first) {
    if (list->kind != SX_LIST && (list->kind != SX_DOTTED || !shape->tail))
        return false;
    run items = {list->items + first, list->items + list->length};
    size_t found = m->binders.count;
    const sx_node *outer_body = m->body;
    m->body = NULL;
    bool fits = match_sequence(m, shape, &items) && items.at == items.end &&
                (list->kind == SX_LIST || match_whole(m, shape->tail, *items.end));
    for (binder *each = m->binders.items; fits && m->body && found < m->binders.count; found++) {
        if (!each[found].list) {
            each[found].list = list;
            each[found].body = m->body;
        }
    }
    m->body = outer_body;
    return fits;
}

/* Leaves everything as it was unless the shape matches. */
static bool attempt(matcher *m, const shape *shape, run *items) {
    const sx_node *const *at = items->at, *body = m->body;
    size_t found = m->binders.count;
    if (match(m, shape, items))
        return true;
    items->at = at;
    m->body = body;
    m->binders.count = found;
    return false;
}

static bool match_choice(matcher *m, const shape *choice, run *items) {
    for (size_t i = 0; i < choice->parts.count; i++)
        if (attempt(m, choice->parts.items[i], items))
            return true;
    return false;
}

static bool match_repeat(matcher *m, const shape *repeat, run *items) {
    const sx_node *const *first = items->at;
    size_t count = 0;
    for (; items->at < items->end; count++) {
        const sx_node *const *at = items->at;
        if (!attempt(m, repeat->parts.items[0], items) || items->at == at)
            break;
        if (items->at == at + 1 && !m->is_trial)
            set_place(*at, PLACE_REPEATED);
    }
    for (; count == repeat->repeats && first < items->at && !m->is_trial; first++)
        set_place(*first, PLACE_FIXED);
    return count >= repeat->repeats;
}

/* Tells how a symbol just before the last item of a list changes the depth of quasiquotation. */
static int depth_change(const sx_node *list, size_t i) {
    const sx_node *item = list->items[i];
    if (i + 2 != list->length || list->kind != SX_LIST || item->kind != SX_SYMBOL)
        return 0;
    return sx_is_symbol(item, "quasiquote") - sx_is_one_of(item, "unquote unquote-splicing");
}

static void match_quasi(matcher *m, const shape *escape, const sx_node *node, int depth) {
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++) {
        const sx_node *item = node->items[i];
        if (depth > 0) {
            depth += depth_change(node, i);
            mark(m, item, depth > 0 ? ROLE_DATA | PLACE_REPEATED : ROLE_WORD);
            match_quasi(m, escape, item, depth);
        } else if (!match_whole(m, escape, item)) {
            mark_whole(m, item, ROLE_UNKNOWN);
        }
    }
}

static bool match_as(matcher *m, const shape *shape, const sx_node *list) {
    size_t found = m->binders.count;
    mark(m, list, shape->role);
    if (!match_items(m, shape->parts.items[0], list, 0))
        return false;
    for (; shape->role == ROLE_BINDING && found < m->binders.count; found++)
        if (!m->binders.items[found].list)
            m->binders.items[found].clause = list;
    return true;
}

static bool match_one(matcher *m, const shape *shape, const sx_node *node) {
    switch (shape->kind) {
    case SHAPE_SLOT:
        return match_slot(m, shape->slot, node);
    case SHAPE_WORD:
        return match_word(m, shape->word, node);
    case SHAPE_QUASI:
        mark(m, node, ROLE_DATA);
        match_quasi(m, shape->parts.items[0], node, 1);
        return true;
    case SHAPE_AS:
        return match_as(m, shape, node);
    default:
        mark(m, node, ROLE_CLAUSE);
        return match_items(m, shape, node, 0);
    }
}

static bool match(matcher *m, const shape *shape, run *items) {
    switch (shape->kind) {
    case SHAPE_SEQUENCE:
        return match_sequence(m, shape, items);
    case SHAPE_CHOICE:
        return match_choice(m, shape, items);
    case SHAPE_REPEAT:
        return match_repeat(m, shape, items);
    case SHAPE_OPTIONAL:
        attempt(m, shape->parts.items[0], items);
        return true;
    default:
        if (shape->kind == SHAPE_SLOT && shape->slot->takes == TAKES_REST)
            return match_rest(m, shape, items);
        return items->at < items->end && match_one(m, shape, *items->at) && advance(m, items);
    }
}

bool match_form(matcher *m, const sx_node *list, const form *row, unsigned flags, sx_span around) {
    m->flags = flags;
    m->binders.count = 0;
    if (!match_items(m, row->shape, list, 1))
        return false;
    mark(m, list->items[0], ROLE_WORD);
    bind_found(m, list, row, around);
    return true;
}

bool fits_form(const scope *names, const sx_node *list, const form *row) {
    return match_items(&(matcher){.scope = (scope *)names, .is_trial = true}, row->shape, list, 1);
}
