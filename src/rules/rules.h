/* Users' own mutators, from the declarative forms of Racket's `mutate` library. */
#ifndef RULES_RULES_H
#define RULES_RULES_H

#include "reader/source.h"

enum {
    RULE_SIZE_LIMIT = 2000,       /* datums in a definition, which bounds the matcher's recursion */
    RULE_FILE_SIZE_LIMIT = 20000, /* datums in all the definitions of a file */
    RULE_STEP_LIMIT = 5000000     /* the work of one rule at one node */
};

typedef struct {
    sx_mutators mutators; /* in the order of their definitions, and not registered */
    node_array form_rows; /* its (define-form ...) datums, unexamined: they are the analysis's */
} rule_file;

/* Told, on the thread that walks the source, when a rule cannot be carried out at a node: it
 * divides by zero, say, or passes its limit. If this returns, the rule offers no more there. */
typedef void rule_failure_handler(const sx_error *error);

/* A name that is already registered is an error. */
bool load_rules(const sx_source *source, rule_failure_handler *on_failure, rule_file *file,
                sx_error *error);

/* The text that defines a mutator; empty unless it comes from a rule file. */
sx_text rule_definition(const sx_mutator *mutator);

#endif
