/* The functions that a rule may call. Each gives what Racket's gives. */
#ifndef RULES_FUNCTIONS_H
#define RULES_FUNCTIONS_H

#include "rules/rule.h"

#define EVERY_KIND (~0U)
#define PAIR_KINDS (SX_KIND(SX_LIST) | SX_KIND(SX_DOTTED))

typedef const sx_node *unary_function(const sx_node *);
typedef const sx_node *binary_function(const sx_node *, const sx_node *);

typedef struct {
    const char *name;
    const struct domain *domain;   /* of each operand; NULL for any datum */
    bool (*test)(const sx_node *); /* of a predicate */
    /* These give NULL where Racket raises an error. */
    unary_function *of_one;
    binary_function *of_two; /* folded over any number of operands if there is `of_one` too */
    unsigned orders;         /* of a comparison: a bit for each number_order that it accepts */
    unsigned kinds;          /* of a predicate: those that it may be true of */
} function;

/* NULL if there is none. */
const function *find_function(sx_text name);
const function *function_named(const compiler *c, const sx_node *name);

/* NULL if it takes that many operands, and else what it takes. */
const char *expected_operands(const function *f, size_t count);
bool takes(const function *f, const sx_node *operand);
unsigned kinds_taken(const function *f);

const sx_node *call_function(trial *t, const sx_node *place, const function *f,
                             const sx_node *const *operands, size_t count);

/* In steps. */
size_t cost_of_copying(const sx_node *datum);

/* Whether it stands for itself, in a pattern and in an expression. */
static inline bool is_literal(const sx_node *form) {
    return SX_KIND(form->kind) & (SX_KIND(SX_BOOLEAN) | SX_KIND(SX_NUMBER) | SX_KIND(SX_CHARACTER) |
                                  SX_KIND(SX_STRING) | SX_KIND(SX_BYTES));
}

#endif
