/* From the notation of a shape to the shape. */
#include "analysis/shape.h"

static const slot slots[] = {
    {"expr", TAKES_CODE, ROLE_EXPRESSION, REACH_NONE, 0},
    {"message", TAKES_CODE, ROLE_MESSAGE, REACH_NONE, 0},
    {"text", TAKES_STRING, ROLE_MESSAGE, REACH_NONE, 0},
    {"pinned", TAKES_CODE, ROLE_EXPRESSION | MARK_PINNED, REACH_NONE, 0},
    {"code", TAKES_CODE, ROLE_EXPRESSION | MARK_UNSURE, REACH_NONE, 0},
    /* A body's items have no role until the definitions among them have been found. */
    {"body", TAKES_REST, PLACE_BODY, REACH_NONE, 0},
    {"code-body", TAKES_REST, PLACE_BODY | MARK_UNSURE, REACH_NONE, 0},
    {"declarations", TAKES_REST, PLACE_DECLARATIONS, REACH_NONE, 0},
    {"code-declarations", TAKES_REST, PLACE_DECLARATIONS | MARK_UNSURE, REACH_NONE, 0},
    {"members", TAKES_REST, PLACE_DECLARATIONS | MARK_PINNED, REACH_NONE, 0},

    {"var", TAKES_SYMBOL, ROLE_BINDER, REACH_BODY, BINDS_VARIABLE},
    {"next-var", TAKES_SYMBOL, ROLE_BINDER, REACH_ONWARDS, BINDS_VARIABLE},
    {"rec-var", TAKES_SYMBOL, ROLE_BINDER, REACH_ALL, BINDS_VARIABLE},
    {"local-macro", TAKES_SYMBOL, ROLE_BINDER, REACH_ALL, BINDS_MACRO},
    {"defined", TAKES_SYMBOL, ROLE_BINDER, REACH_OUTSIDE, BINDS_VARIABLE},
    {"defined-macro", TAKES_SYMBOL, ROLE_BINDER, REACH_OUTSIDE, BINDS_MACRO},
    {"defined-struct", TAKES_SYMBOL, ROLE_BINDER, REACH_OUTSIDE, BINDS_STRUCTURE},
    {"defined-field", TAKES_SYMBOL, ROLE_BINDER, REACH_OUTSIDE, BINDS_FIELD},
    {"defined-accessor", TAKES_SYMBOL, ROLE_BINDER, REACH_OUTSIDE, BINDS_ACCESSOR},
    {"defined-unknown", TAKES_SYMBOL, ROLE_BINDER, REACH_OUTSIDE, BINDS_UNKNOWN},

    {"name", TAKES_SYMBOL, ROLE_NAME, REACH_NONE, 0},
    {"keyword", TAKES_KEYWORD, ROLE_WORD, REACH_NONE, 0},
    {"literal", TAKES_LITERAL, ROLE_DATA, REACH_NONE, 0},
    {"datum", TAKES_ANY, ROLE_DATA, REACH_NONE, 0},
    {"type", TAKES_NO_KEYWORD, ROLE_TYPE, REACH_NONE, 0},
    {"syntax-pattern", TAKES_ANY, ROLE_PATTERN | MARK_UNSURE, REACH_NONE, 0},
    {"interface", TAKES_ANY, ROLE_INTERFACE, REACH_NONE, 0},
    {"import", TAKES_ANY, ROLE_INTERFACE, REACH_IMPORT, 0},
    {"language", TAKES_ANY, ROLE_INTERFACE, REACH_LANGUAGE, 0},
    {"any", TAKES_ANY, ROLE_UNKNOWN, REACH_NONE, 0},
};

static const struct {
    const char *name;
    node_role role;
} list_roles[] = {
    {"~binding", ROLE_BINDING}, {"~formals", ROLE_FORMALS},     {"~pattern", ROLE_PATTERN},
    {"~type", ROLE_TYPE},       {"~interface", ROLE_INTERFACE},
};

static shape *refuse(const shape_reader *reader, const sx_node *node, const char *problem) {
    error_at(reader->error, reader->source, node->start, "%s", problem);
    return NULL;
}

static shape *new_shape(shape fields) {
    shape *made = NEW(shape);
    *made = fields;
    return made;
}

static shape *around(const shape *part, shape fields) {
    if (!part)
        return NULL;
    PUSH(fields.parts, part);
    return new_shape(fields);
}

static shape *read_name(const shape_reader *reader, const sx_node *name) {
    const node_map_entry *entry = node_map_find(reader->named, name);
    if (entry)
        return entry->pointer;
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        if (sx_is_symbol(name, slots[i].name))
            return new_shape((shape){SHAPE_SLOT, &slots[i],
                                     .fewest = slots[i].takes != TAKES_REST ||
                                               (slots[i].mark & PLACE_BITS) == PLACE_BODY});
    ARRAY(const char *) names = {0};
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        PUSH(names, slots[i].name);
    PUSH(names, NULL);
    const char *given = string_of(node_text(name));
    return refuse(reader, name,
                  format("`%s` is no part of a form; the nearest is `%s`, and '%s stands for the "
                         "word itself",
                         given, nearest_name(given, names.items), given));
}

/* Gives the fewest repeats that an ellipsis asks for, or -1 if the node is none. */
static int repeats_of(const sx_node *node) {
    return sx_is_symbol(node, "...")    ? 0
           : sx_is_symbol(node, "...+") ? 1
           : sx_is_symbol(node, "..2")  ? 2
                                        : -1;
}

static shape *read_sequence(const shape_reader *reader, const sx_node *list, size_t first) {
    shape *sequence = new_shape((shape){.kind = SHAPE_SEQUENCE});
    for (size_t i = first; i < list->length; i++) {
        const shape *part = read_shape(reader, list->items[i]);
        int repeats = repeats_of(sx_item(list, i + 1));
        if (!part)
            return NULL;
        if (repeats >= 0) {
            if (part->kind == SHAPE_SLOT && part->slot->takes == TAKES_REST)
                return refuse(reader, list->items[i + 1],
                              format("`%s` takes the rest of its list already", part->slot->name));
            part = around(
                part, (shape){SHAPE_REPEAT, .repeats = repeats, .fewest = repeats * part->fewest});
            i++;
        }
        PUSH(sequence->parts, part);
        sequence->fewest = sequence->inner_fewest += part->fewest;
    }
    return sequence;
}

shape *read_list_shape(const shape_reader *reader, const sx_node *list, size_t first) {
    shape *made = read_sequence(reader, list, first);
    if (!made)
        return NULL;
    made->kind = SHAPE_LIST;
    made->fewest = 1;
    if (list->kind == SX_DOTTED && !(made->tail = read_shape(reader, list->items[list->length])))
        return NULL;
    return made;
}

static shape *read_choice(const shape_reader *reader, const sx_node *list) {
    shape *choice = new_shape((shape){SHAPE_CHOICE, .fewest = list->length > 1 ? SIZE_MAX : 0});
    for (size_t i = 1; i < list->length; i++) {
        const shape *part = read_shape(reader, list->items[i]);
        if (!part)
            return NULL;
        PUSH(choice->parts, part);
        choice->fewest = part->fewest < choice->fewest ? part->fewest : choice->fewest;
    }
    return choice;
}

static shape *read_operator(const shape_reader *reader, const sx_node *list) {
    if (sx_is_form(list, "~or"))
        return read_choice(reader, list);
    if (sx_is_form(list, "~seq"))
        return read_sequence(reader, list, 1);
    if (sx_is_form(list, "~optional"))
        return around(read_sequence(reader, list, 1), (shape){.kind = SHAPE_OPTIONAL});
    if (sx_is_form(list, "~quasi") && list->length == 2)
        return around(read_shape(reader, list->items[1]), (shape){SHAPE_QUASI, .fewest = 1});
    for (size_t i = 0; i < COUNT_OF(list_roles); i++)
        if (sx_is_symbol(list->items[0], list_roles[i].name))
            return around(read_list_shape(reader, list, 1),
                          (shape){SHAPE_AS, .role = list_roles[i].role, .fewest = 1});
    return refuse(reader, list, "expected ~or, ~seq, ~optional, ~binding or ~formals");
}

shape *read_shape(const shape_reader *reader, const sx_node *datum) {
    const sx_node *head = sx_item(datum, 0);
    if (repeats_of(datum) >= 0)
        return refuse(reader, datum, "an ellipsis must follow the part that it repeats");
    if (datum->kind == SX_SYMBOL)
        return read_name(reader, datum);
    if (datum->kind == SX_KEYWORD)
        return new_shape((shape){SHAPE_WORD, .word = datum, .fewest = 1});
    if (sx_is_form(datum, "quote") && sx_is(sx_item(datum, 1), SX_SYMBOL))
        return new_shape((shape){SHAPE_WORD, .word = datum->items[1], .fewest = 1});
    if (datum->kind != SX_LIST && datum->kind != SX_DOTTED)
        return refuse(reader, datum,
                      "expected a part such as `expr`, a 'word, a keyword or a list");
    if (sx_is(head, SX_SYMBOL) && text_starts_with(node_text(head), "~"))
        return read_operator(reader, datum);
    return read_list_shape(reader, datum, 0);
}
