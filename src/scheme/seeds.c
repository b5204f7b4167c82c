#include "scheme/seeds.h"

#include "analysis/program.h"
#include "runner/sites.h"

#define CHECKS "test-equal test-eqv test-eq test-assert test-error test-approximate"

enum { MOST_SEEDS = 400, LONGEST_SEED = 300, MOST_CONSTANTS = 600 };

static bool is_check(const sx_node *node) {
    return sx_is_one_of(sx_item(node, 0), CHECKS) && sx_is(node, SX_LIST) && node->length > 1;
}

const sx_node *last_check_in(const sx_source *host) {
    const sx_node *found = NULL;
    for (const sx_node *list = host->forms; list;) {
        const sx_node *last = NULL;
        for (size_t i = 0; i < list->length; i++)
            if (!looks_like_definition(list->items[i]) && sx_is_pair(list->items[i]) &&
                presumed_role(list->items[i]) != ROLE_INTERFACE &&
                mentions_any(list->items[i], CHECKS))
                last = list->items[i];
        found = last ? last : found;
        list = sx_is_one_of(sx_item(last, 0), "test-group test-with-runner begin") ? last : NULL;
    }
    return found;
}

static bool is_literal(const sx_node *node) {
    return sx_is_form(node, "quote") || node->kind == SX_NUMBER || node->kind == SX_STRING ||
           node->kind == SX_CHARACTER || node->kind == SX_BOOLEAN || node->kind == SX_VECTOR;
}

/* Writes the expression on one line, with a hole for each literal that is an operand. */
static void put_template(seed *made, buffer *piece, const sx_source *source, const sx_node *node) {
    bool is_plain_list = node->kind == SX_LIST && strchr("([", source->text.bytes[node->start]);
    if (is_literal(node) && sx_is_form(node->parent, NULL)) {
        PUSH(made->pieces, buffer_text(piece).bytes);
        PUSH(made->literals, string_of(text_at(source, node)));
        *piece = (buffer){0};
    } else if (is_plain_list) {
        put_byte(piece, '(');
        for (size_t i = 0; i < node->length; i++) {
            put_string(piece, i > 0 ? " " : "");
            put_template(made, piece, source, node->items[i]);
        }
        put_byte(piece, ')');
    } else {
        put_string(piece, string_of(text_at(source, node)));
    }
}

typedef struct {
    const analysis *analysis;
    const sx_node *place; /* New checks go after this. */
    seed_list seeds;
} collector;

static bool can_move(const collector *c, const sx_node *expression, const sx_node *node) {
    for (size_t i = 0; i < sx_length(node); i++)
        if (!can_move(c, expression, node->items[i]))
            return false;
    const binding *found =
        node->kind == SX_SYMBOL ? binding_at(&c->analysis->scope, node, node->start) : NULL;
    return !found || found->end > c->place->end ||
           (found->binder->start >= expression->start && found->binder->end <= expression->end);
}

/* The operands of a standard procedure, such as `equal?`, show more than its result. */
static void add_seeds_of(collector *c, const sx_node *expression) {
    if (!sx_is_form(expression, NULL) || is_literal(expression) || c->seeds.count >= MOST_SEEDS)
        return;
    if (expression->end - expression->start <= LONGEST_SEED &&
        can_move(c, expression, expression)) {
        seed made = {0};
        buffer piece = {0};
        put_template(&made, &piece, c->analysis->source, expression);
        PUSH(made.pieces, buffer_text(&piece).bytes);
        PUSH(c->seeds, made);
    }
    if (meaning_of_head(&c->analysis->scope, expression).referent == REFERS_TO_PROCEDURE)
        for (size_t i = 1; i < expression->length; i++)
            add_seeds_of(c, expression->items[i]);
}

static void add_checks_in(collector *c, const sx_node *node) {
    for (size_t i = 0; i < sx_length(node); i++)
        (is_check(node) ? add_seeds_of : add_checks_in)(c, node->items[i]);
}

/* Gives the outermost definition of a function around the node, or NULL. */
static const sx_node *function_around(const sx_node *node) {
    const sx_node *found = NULL;
    for (; node; node = node->parent)
        found = is_function_definition(node) ? node : found;
    return found;
}

static form_list functions_of(mutant_list mutants) {
    form_list functions = {0};
    node_map seen = {0};
    for (size_t i = 0; i < mutants.count; i++) {
        const sx_node *function = function_around(mutants.items[i].mutation.node);
        if (function && node_map_add(&seen, function)->number++ == 0)
            PUSH(functions, function);
    }
    return functions;
}

/* A function that the host cannot name is left out by the search. */
static void add_call(seed_list *seeds, const sx_node *header) {
    if (!sx_is(header->items[0], SX_SYMBOL))
        return;
    seed made = {0};
    const char *piece = format("(%s", sx_write(header->items[0], SX_SCHEME).bytes);
    for (size_t i = 1; sx_is(sx_item(header, i), SX_SYMBOL); i++, piece = "") {
        PUSH(made.pieces, format("%s ", piece));
        PUSH(made.literals, "1");
    }
    PUSH(made.pieces, format("%s)", piece));
    PUSH(*seeds, made);
}

seed_list seeds_for(const sx_source *host, const sx_node *last_check, mutant_list mutants) {
    collector c = {analyse(host), .place = last_check};
    add_checks_in(&c, host->forms);
    form_list functions = functions_of(mutants);
    for (size_t i = 0; i < functions.count; i++)
        add_call(&c.seeds, functions.items[i]->items[1]);
    return c.seeds;
}

static void add_constant(name_list *constants, const char *text) {
    if (constants->count < MOST_CONSTANTS && strlen(text) < LONGEST_SEED &&
        !has_name(*constants, text))
        PUSH(*constants, text);
}

static void add_constants_in(name_list *constants, const sx_source *source, const sx_node *node) {
    bool is_atom = !has_items(node) && node->flags & NODE_HAS_TEXT;
    if (is_atom && presumed_role(node) != ROLE_MESSAGE &&
        (is_literal(node) || presumed_role(node) == ROLE_DATA))
        add_constant(constants, string_of(text_at(source, node)));
    for (size_t i = 0; i < sx_length(node); i++)
        add_constants_in(constants, source, node->items[i]);
}

name_list constants_for(seed_list seeds, mutant_list mutants) {
    name_list constants = {0};
    const char *usual = "0 1 \"\" \"a\" () (1) #f";
    for (sx_text word; next_word(&usual, &word);)
        add_constant(&constants, string_of(word));
    for (const mutant *next = mutants.items; next < mutants.items + mutants.count; next++)
        if (function_around(next->mutation.node))
            add_constants_in(&constants, next->source, function_around(next->mutation.node));
    for (size_t i = 0; i < seeds.count; i++)
        for (size_t k = 0; k < seeds.items[i].literals.count; k++) {
            const char *literal = seeds.items[i].literals.items[k];
            add_constant(&constants, literal + (*literal == '\''));
        }
    return constants;
}

const char *filled_seed(const seed *seed, name_list texts) {
    buffer out = {0};
    for (size_t i = 0; i < seed->pieces.count; i++)
        put_format(&out, "%s%s", seed->pieces.items[i], i < texts.count ? texts.items[i] : "");
    return buffer_text(&out).bytes;
}
