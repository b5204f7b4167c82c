#include "analysis/sorts.h"

#include "analysis/program.h"

/* A type may be spread over several items: (: f : A B -> C). */
typedef struct {
    const sx_node *const *items;
    size_t count;
} phrase;

/* Aliases may refer to each other many times over, so one question has a budget. */
typedef struct {
    const scope *scope;
    int steps;
} reading;

enum { MOST_STEPS = 200 };

static const type_part whole = {.of = WHOLE};

static phrase items_from(const sx_node *list, size_t first) {
    return (phrase){list->items + first, list->length - first};
}

static phrase rest_of(phrase all, size_t first) {
    return first < all.count ? (phrase){all.items + first, all.count - first} : (phrase){0};
}

static size_t find_word(phrase all, const char *words) {
    size_t at = 0;
    while (at < all.count && !sx_is_one_of(all.items[at], words))
        at++;
    return at;
}

static estimate exactly(sorts these) { return (estimate){these, these}; }

static estimate type_of_number(const sx_node *number) {
    if (!sx_is_real(number))
        return (estimate){NUMBER_SORTS, 0};
    sorts found = !sx_is_exact(number)    ? SORT_FLONUM
                  : sx_is_integer(number) ? SORT_EXACT
                                          : SORT_EXACT | SORT_FRACTION;
    return exactly(found | (sx_is_zero(number)                            ? SORT_ZERO
                            : sx_write(number, SX_RACKET).bytes[0] == '-' ? SORT_NEGATIVE
                                                                          : 0));
}

estimate type_of_literal(const sx_node *literal) {
    switch (literal->kind) {
    case SX_NUMBER:
        return type_of_number(literal);
    case SX_BOOLEAN:
        return exactly(literal->truth ? SORT_TRUE : SORT_FALSE);
    case SX_STRING:
        return exactly(SORT_STRING);
    case SX_SYMBOL:
        return exactly(SORT_SYMBOL);
    case SX_LIST:
    case SX_DOTTED:
        return exactly(SORT_LIST);
    default:
        return exactly(literal->kind == SX_VECTOR ? SORT_VECTOR : SORT_OTHER);
    }
}

static estimate read_phrase(reading *r, phrase type, type_part part);

static estimate read_type(reading *r, const sx_node *type, type_part part) {
    return read_phrase(r, (phrase){&type, 1}, part);
}

static estimate read_union(reading *r, phrase members, type_part part) {
    estimate all = {0};
    for (size_t i = 0; i < members.count; i++) {
        estimate one = read_type(r, members.items[i], part);
        all = (estimate){all.most | one.most, all.least | one.least};
    }
    return all;
}

/* Gives the operand that `part` names, or NULL. It counts `part` down on the way. */
static const sx_node *find_operand(phrase operands, type_part *part) {
    for (size_t i = 0; i < operands.count; i++) {
        const sx_node *item = operands.items[i];
        const sx_node *next = i + 1 < operands.count ? operands.items[i + 1] : NULL;
        bool is_optional = sx_is(sx_item(item, 0), SX_KEYWORD);
        if (is_optional || item->kind == SX_KEYWORD) {
            if (part->keyword && same_datum(part->keyword, is_optional ? item->items[0] : item))
                return is_optional ? sx_item(item, 1) : next;
            i += !is_optional;
        } else if (!part->keyword && (sx_is_one_of(next, "* ...") || part->position-- == 0)) {
            return item;
        }
    }
    return NULL;
}

static estimate read_result(reading *r, const sx_node *result, size_t position) {
    bool are_several = sx_is_one_of(sx_item(result, 0), "Values values");
    result = are_several != (position > 0) ? NULL
             : are_several                 ? sx_item(result, position)
                                           : result;
    return result ? read_type(r, result, whole) : ANY_TYPE;
}

/* Reads (-> A B R), (A B -> R) or (->* (A) (B) R), perhaps with a proposition after a colon. */
static estimate read_function(reading *r, phrase type, size_t arrow, type_part part) {
    type.count = find_word(type, ":");
    if (part.of == WHOLE || arrow + 1 >= type.count)
        return exactly(SORT_PROCEDURE);
    if (part.of == RESULT)
        return read_result(r, type.items[type.count - 1], part.position);
    phrase operands =
        arrow > 0 ? (phrase){type.items, arrow} : (phrase){type.items + 1, type.count - 2};
    const sx_node *found = NULL;
    if (!sx_is_symbol(type.items[arrow], "->*"))
        found = find_operand(operands, &part);
    else
        for (size_t i = 0; !found && i < operands.count && operands.items[i]->kind == SX_LIST; i++)
            found = find_operand(items_from(operands.items[i], 0), &part);
    return found ? read_type(r, found, whole) : ANY_TYPE;
}

static estimate read_name(reading *r, const sx_node *name, type_part part) {
    const node_map_entry *alias = node_map_find(&r->scope->type_aliases, name);
    if (alias)
        return read_type(r, alias->pointer, part);
    const known_name *known = find_known(name);
    const binding *found = binding_at(r->scope, name, name->start);
    if (part.of != WHOLE)
        return ANY_TYPE;
    if (found && found->kind == BINDS_STRUCTURE)
        return exactly(SORT_OTHER);
    if (known && known->sorts)
        return exactly(known->sorts);
    /* An unknown type is presumed to be a container, unless it is as short as a type variable. */
    return name->length > 2 ? (estimate){SORT_LIST | SORT_VECTOR | SORT_PROCEDURE | SORT_OTHER, 0}
                            : ANY_TYPE;
}

static estimate read_phrase(reading *r, phrase type, type_part part) {
    if (type.count == 0 || (r->steps += (int)type.count) > MOST_STEPS)
        return ANY_TYPE;
    const sx_node *head = type.items[0];
    if (type.count == 1)
        return head->kind == SX_LIST     ? read_phrase(r, items_from(head, 0), part)
               : head->kind == SX_SYMBOL ? read_name(r, head, part)
                                         : type_of_literal(head);
    size_t arrow = find_word(type, "-> → ->*");
    if (sx_is_one_of(head, "All ∀"))
        return read_phrase(r, rest_of(type, 2), part);
    if (arrow < type.count)
        return read_function(r, type, arrow, part);
    if (sx_is_one_of(head, "case-> case→ U Union")) {
        estimate all = read_union(r, rest_of(type, 1), part);
        return (estimate){all.most, part.of == WHOLE ? all.least : 0};
    }
    if (sx_is_symbol(head, "quote"))
        return type_of_literal(type.items[1]);
    if (sx_is_symbol(head, "Option")) {
        estimate inner = read_type(r, type.items[1], part);
        return (estimate){inner.most | SORT_FALSE, inner.least | SORT_FALSE};
    }
    if (head->kind != SX_SYMBOL || sx_is_one_of(head, "Rec Refine Intersection ∩"))
        return ANY_TYPE;
    return read_name(r, head, part);
}

estimate type_after(const scope *scope, const sx_node *node, type_part part) {
    const sx_node *type = sx_item(node->parent, node->position + 2);
    if (!type || !sx_is_symbol(node->parent->items[node->position + 1], ":"))
        return ANY_TYPE;
    reading r = {scope, 0};
    return part.of == WHOLE && part.position > 0 ? read_result(&r, type, part.position)
                                                 : read_type(&r, type, part);
}

type_part part_for(const sx_node *item) {
    const sx_node *const *items = item->parent->items;
    type_part part = {.of = OPERAND};
    if (item->position > 0 && items[item->position - 1]->kind == SX_KEYWORD)
        return (type_part){OPERAND, .keyword = items[item->position - 1]};
    for (size_t i = 1; i < item->position; i += items[i]->kind == SX_KEYWORD ? 2 : 1)
        part.position += items[i]->kind != SX_KEYWORD;
    return part;
}

static bool is_header(const sx_node *list) {
    return presumed_role(list) == ROLE_FORMALS &&
           sx_is_one_of(list->parent->items[0], "define define:");
}

meaning function_with(const scope *scope, const sx_node *formals) {
    const sx_node *form = formals->parent, *name = NULL;
    if (is_header(formals))
        name = sx_item(formals, 0);
    else if (sx_is_one_of(form->items[0], "lambda λ") && sx_is_form(form->parent, "define") &&
             presumed_role(form->parent->items[1]) == ROLE_BINDER)
        name = form->parent->items[1];
    return name && name->kind == SX_SYMBOL ? meaning_at(scope, name, name->start) : (meaning){0};
}

/* Gives a parameter's type in a list of [x : T] or [x : T 1], which start at item `first`. */
static estimate type_in_clauses(const scope *scope, const sx_node *list, size_t first,
                                type_part part) {
    if (!list || part.keyword || first + part.position >= sx_length(list))
        return ANY_TYPE;
    for (size_t i = first; i <= first + part.position; i++)
        if (list->items[i]->kind == SX_KEYWORD)
            return ANY_TYPE;
    const sx_node *name = sx_item(list->items[first + part.position], 0);
    return name ? type_after(scope, name, whole) : ANY_TYPE;
}

/* Gives the type of a function that is declared piece by piece: (f [x : A]) : R, a named let. */
static estimate type_in_header(const scope *scope, const sx_node *name, type_part part) {
    const sx_node *list = name->parent;
    bool is_loop = name->position == 1 && sx_is_one_of(list->items[0], "let let:");
    if (!is_loop && (name->position > 0 || !is_header(list)))
        return type_after(scope, name, part);
    if (part.of == WHOLE)
        return exactly(SORT_PROCEDURE);
    if (part.of == RESULT)
        return type_after(scope, is_loop ? name : list, (type_part){WHOLE, part.position, NULL});
    if (!is_loop)
        return type_in_clauses(scope, list, 1, part);
    return type_in_clauses(scope, sx_item(list, sx_is_symbol(sx_item(list, 2), ":") ? 4 : 2), 0,
                           part);
}

/* Gives the type of a plain or optional parameter of a function that has a declaration. */
static estimate type_of_parameter(const scope *scope, const sx_node *name) {
    const sx_node *item = presumed_role(name->parent) == ROLE_CLAUSE ? name->parent : name;
    const sx_node *formals = item->parent;
    if (presumed_role(formals) != ROLE_FORMALS || item->position >= formals->length ||
        item->position > MOST_PARTS)
        return ANY_TYPE;
    const binding *function = function_with(scope, formals).binding;
    type_part part = part_for(item);
    part.position += item->position > 0 && !is_header(formals);
    if (!function || !function->declaration)
        return ANY_TYPE;
    return type_of_name(scope, (meaning){.binding = function}, part);
}

estimate type_of_name(const scope *scope, meaning name, type_part part) {
    reading r = {scope, 0};
    if (name.known && name.known->type) {
        estimate found = read_type(&r, name.known->type, part);
        return (estimate){found.most, 0};
    }
    if (!name.binding || name.binding->kind == BINDS_MACRO)
        return ANY_TYPE;
    if (name.binding->kind == BINDS_ACCESSOR && part.of == RESULT)
        return type_after(scope, name.binding->binder, (type_part){WHOLE, part.position, NULL});
    if (name.binding->kind != BINDS_VARIABLE)
        return ANY_TYPE;
    const sx_node *declaration = name.binding->declaration, *binder = name.binding->binder;
    if (declaration)
        return read_phrase(
            &r, items_from(declaration, sx_is_symbol(declaration->items[2], ":") ? 3 : 2), part);
    estimate found = type_in_header(scope, binder, part);
    return !is_known(found) && part.of == WHOLE ? type_of_parameter(scope, binder) : found;
}

void note_declaration(scope *scope, const sx_node *declaration) {
    const sx_node *name = sx_item(declaration, 1);
    if (declaration->length < 3)
        return;
    if (sx_is_form(declaration, ":")) {
        binding *found = (binding *)binding_at(scope, name, name->start);
        if (found)
            found->declaration = declaration;
    } else if (sx_is_one_of(declaration->items[0], "define-type define-type-alias")) {
        name = sx_is_pair(name) ? name->items[0] : name;
        node_map_add(&scope->type_aliases, name)->pointer = (void *)declaration->items[2];
    }
}
