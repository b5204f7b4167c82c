/* @-expressions, as scribble/reader reads them: @command[datum ...]{body}, each part optional. */
#include "reader/reader.h"

static void expect_no_blank(reader *r, const char *start) {
    if (r->at == r->end || class_of(r->table, *r->at) == BYTE_SPACE)
        syntax_error(r, start, "expected a command, `[` or `{` right after `@`");
}

/* Between the bars of an escape, a bar ends a symbol, however deep it stands. */
size_t read_escape(reader *r) {
    const dialect_table *outer = r->table;
    const char *bar = r->at++;
    size_t first = r->pending.count;
    descend(r);
    r->table = &at_command_table;
    for (skip_blanks(r); !take(r, "|"); skip_blanks(r)) {
        if (r->at == r->end)
            syntax_error(r, bar, "this `@|` is never closed: expected `|`");
        add_item(r);
    }
    r->table = outer;
    ascend(r);
    return r->pending.count - first;
}

static sx_node *read_lone_escape(reader *r, const char *start) {
    if (read_escape(r) != 1)
        syntax_error(r, start, "outside a body, `@|...|` holds exactly one datum");
    return (sx_node *)r->pending.items[--r->pending.count];
}

static bool at_compound(const reader *r) {
    return class_of(r->table, *r->at) == BYTE_OPEN || *r->at == '@' ||
           (*r->at == '#' && strchr("([{&hHs0123456789", r->at[1]));
}

/* A bar ends a command that is one token, but has its usual meaning inside any other. */
static sx_node *read_command(reader *r, const char *start) {
    const dialect_table *outer = r->table;
    const char *command = r->at;
    skip_blanks(r); /* a no-break space is let through, a comment is not */
    if ((r->at != command && (uint8_t)*command < 0x80) || r->at == r->end ||
        class_of(r->table, *r->at) == BYTE_CLOSE)
        syntax_error(r, start, "expected a command, `[` or `{` right after `@`");
    r->table = at_compound(r) ? outer : &at_command_table;
    sx_node *node = read_datum(r);
    r->table = outer;
    return node;
}

static sx_node *read_parts(reader *r, const char *start) {
    size_t first = r->pending.count;
    if (*r->at != '[' && !at_body(r)) {
        if (*r->at == '|')
            return read_lone_escape(r, start);
        sx_node *command = read_command(r, start);
        if (*r->at != '[' && !at_body(r))
            return command;
        PUSH(r->pending, command);
    }
    if (*r->at == '[')
        read_bracketed(r);
    if (at_body(r))
        read_body(r);
    sx_node *form = gather(r, SX_LIST, start, first);
    form->flags |= NODE_IRREGULAR | NODE_AT_FORM | NODE_DELICATE;
    return form;
}

/* The prefix of @'f{x} is for the whole form, which is then left without an @ of its own. */
static sx_node *read_prefixed_parts(reader *r, const char *start) {
    const char *prefix = r->at;
    expect_no_blank(r, start);
    descend(r);
    const char *name = take_prefix(r), *prefix_end = r->at;
    sx_node *node = name ? read_prefixed_parts(r, prefix_end) : read_parts(r, start);
    ascend(r);
    if (!name)
        return node;
    node->flags &= ~NODE_HAS_TEXT;
    return abbreviation(r, name, prefix, prefix_end, node);
}

sx_node *read_at_expression(reader *r) {
    const char *start = r->delicate = r->at++;
    bool is_folded = r->notation.fold_case; /* #ci does not reach inside */
    r->notation.fold_case = false;
    sx_node *node = read_prefixed_parts(r, start);
    r->notation.fold_case = is_folded;
    node->start = offset_of(r, start);
    node->end = offset_of(r, r->at);
    node->flags |= NODE_DELICATE | (is_folded ? NODE_FOLDED : 0);
    return node;
}

void skip_at_comment(reader *r) {
    size_t count = r->pending.count;
    r->at += strlen("@;");
    if (at_body(r)) {
        descend(r);
        read_body(r);
        ascend(r);
        r->pending.count = count;
    } else {
        take_rest_of_line(r);
        r->at += strspn(r->at, " \t");
    }
}
