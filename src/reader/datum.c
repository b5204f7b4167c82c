/* Datums in general, and lists. */
#include "reader/reader.h"

void descend(reader *r) {
    if (++r->depth > NESTING_LIMIT)
        reader_fail(r, SX_E_LIMIT, r->at, "nested deeper than the limit of %d levels",
                    NESTING_LIMIT);
}

void count_repetition(reader *r, const char *start, size_t bytes) {
    if ((r->repeated += bytes) > REPETITION_LIMIT)
        reader_fail(r, SX_E_LIMIT, start,
                    "counted vectors and exact exponents expand past the limit of %d MiB",
                    REPETITION_LIMIT >> 20);
}

void count_copy(reader *r, const char *start, size_t size) {
    if ((r->copied += size) > COPY_LIMIT)
        reader_fail(r, SX_E_LIMIT, start,
                    "nested dotted tails, labels or arrays hold more than the limit of %d items",
                    COPY_LIMIT);
}

sx_node *gather(reader *r, sx_kind kind, const char *start, size_t first) {
    sx_node *node = new_node(r, kind, start);
    size_t count = r->pending.count - first;
    const sx_node **items = count > 0 ? arena_alloc(&r->arena, count * sizeof *items) : NULL;
    uint32_t fingerprint = kind; /* as seal would give, without a second pass */
    for (size_t i = 0; i < count; i++) {
        sx_node *item = (sx_node *)r->pending.items[first + i];
        item->parent = node;
        item->position = (uint32_t)i;
        fingerprint = fingerprint_item(fingerprint, item->fingerprint);
        items[i] = item;
    }
    r->pending.count = first;
    node->items = items;
    node->length = (uint32_t)count - (kind == SX_DOTTED);
    node->fingerprint = fingerprint;
    node->flags |= r->delicate && r->delicate >= start ? NODE_DELICATE : 0;
    return node;
}

static char closer_for(char opener) { return opener == '(' ? ')' : (char)(opener + 2); }

static _Noreturn void fail_to_close(reader *r, const char *opener, const char *found) {
    sx_place place = sx_place_of(r->source, offset_of(r, opener));
    syntax_error(r, r->at, "expected `%c` to close the `%c` at %zu:%zu, found `%s`",
                 closer_for(*opener), *opener, place.line, place.column, found);
}

bool has_next_item(reader *r, const char *opener) {
    skip_blanks(r);
    if (r->at == r->end)
        syntax_error(r, opener,
                     "this `%c` is never closed: expected `%c` before the end of the file", *opener,
                     closer_for(*opener));
    if (class_of(r->table, *r->at) != BYTE_CLOSE)
        return true;
    if (*r->at != closer_for(*opener))
        fail_to_close(r, opener, excerpt(r, r->at));
    r->at++;
    return false;
}

bool at_dot(const reader *r) { return *r->at == '.' && is_delimiter_at(r, r->at + 1); }

void read_bracketed(reader *r) {
    descend(r);
    for (const char *opener = r->at++; has_next_item(r, opener);)
        add_item(r);
    ascend(r);
}

sx_node *read_operand(reader *r, const char *start) {
    int length = (int)(r->at - start);
    descend(r);
    skip_blanks(r);
    if (r->at == r->end || class_of(r->table, *r->at) == BYTE_CLOSE)
        syntax_error(r, start, "expected a datum after `%.*s`", length, start);
    sx_node *operand = read_datum(r);
    ascend(r);
    return operand;
}

/* (a . (b c)) is (a b c). */
static sx_node *finish_with_tail(reader *r, const char *opener, size_t first, sx_node *tail) {
    if (tail->kind != SX_LIST && tail->kind != SX_DOTTED) {
        PUSH(r->pending, tail);
        return gather(r, SX_DOTTED, opener, first);
    }
    count_copy(r, opener, slot_count(tail));
    for (size_t i = 0; i < slot_count(tail); i++)
        PUSH(r->pending, tail->items[i]);
    return gather(r, tail->kind, opener, first);
}

/* (a . < . b) is (< a b). */
static sx_node *finish_infix(reader *r, const char *opener, size_t first, sx_node *head) {
    PUSH(r->pending, head);
    const sx_node **items = r->pending.items + first;
    memmove(items + 1, items, (r->pending.count - first - 1) * sizeof *items);
    items[0] = head;
    const char *dot = r->at++;
    const sx_node *next = read_operand(r, dot);
    PUSH(r->pending, next);
    while (has_next_item(r, opener))
        add_item(r);
    return gather(r, SX_LIST, opener, first);
}

static sx_node *finish_at_dot(reader *r, const char *opener, size_t first) {
    const char *dot = r->at++;
    sx_node *next = read_operand(r, dot), *list;
    if (!has_next_item(r, opener))
        list = finish_with_tail(r, opener, first, next);
    else if (at_dot(r) && r->notation.dialect == SX_RACKET)
        list = finish_infix(r, opener, first, next);
    else
        fail_to_close(r, opener, excerpt(r, r->at));
    list->flags |= list->kind == SX_DOTTED && !sx_is_pair(next) ? 0 : NODE_IRREGULAR;
    return list;
}

static sx_node *read_list(reader *r) {
    descend(r);
    const char *opener = r->at++;
    size_t first = r->pending.count;
    sx_node *list = NULL;
    while (!list && has_next_item(r, opener)) {
        if (*r->at == '.' && r->pending.count > first && at_dot(r))
            list = finish_at_dot(r, opener, first);
        else
            add_item(r);
    }
    ascend(r);
    return list ? list : gather(r, SX_LIST, opener, first);
}

sx_node *implied_symbol(reader *r, const char *name, const char *start) {
    sx_node *symbol = new_node(r, SX_SYMBOL, start);
    symbol->flags &= ~NODE_HAS_TEXT;
    symbol->bytes = name;
    symbol->length = (uint32_t)strlen(name);
    return seal(symbol);
}

sx_node *abbreviation(reader *r, const char *name, const char *start, const char *prefix_end,
                      sx_node *operand) {
    sx_node *head = implied_symbol(r, name, start);
    head->end = offset_of(r, prefix_end);
    head->flags |= NODE_PREFIX;
    PUSH(r->pending, head);
    PUSH(r->pending, operand);
    sx_node *list = gather(r, SX_LIST, start, r->pending.count - 2);
    list->flags |= NODE_IRREGULAR;
    return list;
}

const char *take_prefix(reader *r) {
    static const char *const names[2][4] = {
        {"quote", "quasiquote", "unquote", "unquote-splicing"},
        {"syntax", "quasisyntax", "unsyntax", "unsyntax-splicing"},
    };
    bool is_syntax = *r->at == '#';
    const char *mark = r->at + is_syntax;
    if (*mark != '\'' && *mark != '`' && *mark != ',')
        return NULL;
    bool is_splicing = *mark == ',' && mark[1] == '@';
    r->at = mark + 1 + is_splicing;
    return names[is_syntax][*mark == '\'' ? 0 : *mark == '`' ? 1 : 2 + is_splicing];
}

static sx_node *read_prefixed(reader *r) {
    const char *start = r->at;
    const char *name = take_prefix(r);
    const char *prefix_end = r->at;
    if (!name)
        return read_hash_syntax(r);
    return abbreviation(r, name, start, prefix_end, read_operand(r, start));
}

sx_node *read_datum(reader *r) {
    switch (class_of(r->table, *r->at)) {
    case BYTE_OPEN:
        return read_list(r);
    case BYTE_CLOSE:
        syntax_error(r, r->at, "unexpected `%c`: no bracket is open", *r->at);
    case BYTE_DELIMITER:
        if (*r->at == '"')
            return read_string(r, r->at, SX_STRING, false);
        return *r->at == '|' ? read_barred_symbol(r) : read_prefixed(r);
    default:
        break;
    }
    if (*r->at > '`') /* as for most symbols */
        return read_symbol_or_number(r);
    if (*r->at == '@' && r->notation.at_expressions)
        return read_at_expression(r);
    if (r->lacks_script_end && take(r, "!#")) /* an edit could move it to the end of one */
        syntax_error(r, r->at - 2, "`!#` ends a `#!` comment only between a blank and a line end");
    bool is_prefixed = *r->at == '#' || *r->at == '\'' || *r->at == '`' || *r->at == ',';
    return is_prefixed ? read_prefixed(r) : read_symbol_or_number(r);
}
