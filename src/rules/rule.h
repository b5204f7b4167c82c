/* A rule is checked and compiled once, when its file is loaded, and then tried at many nodes. */
#ifndef RULES_RULE_H
#define RULES_RULE_H

#include <setjmp.h>

#include "rules/rules.h"

typedef struct pattern pattern;
typedef struct template template;
typedef struct expression expression;

/* ---- Compiling --------------------------------------------------------------------------- */

typedef struct {
    const sx_node *name;
    size_t depth;       /* how many `...` it stands under */
    bool can_be_reused; /* so far it is bound only by other alternatives of an ~or */
} variable;

typedef struct {
    const sx_source *source;
    sx_error *error;
    jmp_buf *refused;
    const sx_node *syntax_name;  /* what a simple mutator calls the node */
    node_array value_names;      /* what a constant mutator calls it */
    ARRAY(variable) variables;   /* a variable's position is its slot */
    ARRAY(size_t) slots_as_read; /* a slot for each time that the pattern binds one */
} compiler;

_Noreturn void refuse(const compiler *c, const sx_node *place, const char *message, ...)
    PRINTF_LIKE(3);

/* A datum for a message: on one line, and cut short when long. */
const char *shown(const sx_node *datum);

/* The one operand of a form such as (quote x). */
const sx_node *only_operand(const compiler *c, const sx_node *form);

/* NULL if the pattern binds no such name. */
variable *find_variable(const compiler *c, const sx_node *name);

/* ---- Trying ------------------------------------------------------------------------------ */

/* A datum or, under `...`, a run of bindings. It has neither if another alternative matched. */
typedef struct binding {
    const sx_node *datum;
    const struct binding *run;
    size_t count;
} binding;

typedef struct {
    const sx_node *node;
    binding *bindings; /* by slot */
    size_t steps_left;
    jmp_buf *failed;
    struct failure {
        sx_error_kind kind;
        const sx_node *place; /* in the rule file */
        const char *message;
    } * failure;
} trial;

_Noreturn void fail_trial(trial *t, const sx_node *place, const char *message, ...) PRINTF_LIKE(3);
void spend(trial *t, const sx_node *place, size_t steps);

/* ---- Templates and expressions ----------------------------------------------------------- */

/* Takes the whole of #'x or its like; NULL for any other form. */
const template *compile_syntax(compiler *c, const sx_node *form);
const sx_node *fill_template(trial *t, const template *whole);

const expression *compile_expression(compiler *c, const sx_node *form);
const sx_node *evaluate(trial *t, const expression *e);

/* ---- Rules ------------------------------------------------------------------------------- */

typedef struct {
    const pattern *pattern;
    const expression *value;           /* of a constant mutator's clause */
    ARRAY(const template *) templates; /* of a simple mutator */
} clause;

typedef struct {
    const sx_source *source;
    const sx_node *definition;
    rule_failure_handler *on_failure;
    ARRAY(clause) clauses;
    size_t slot_count;
} rule;

/* The `mutate` of every mutator whose `data` is a rule. */
void mutate_by_rule(const sx_node *node, sx_sink *out);

/* Whether the rule has a mutant of this node, and finds it with little work. */
bool changes_readily(const rule *rule, const sx_node *node);

/* Source text that the mutator changes, or NULL if none is found. */
const char *example_for(const sx_mutator *mutator);

#endif
