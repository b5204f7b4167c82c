/* Users' own mutators, from the declarative forms of Racket's `mutate` library. */
#ifndef RULES_RULES_H
#define RULES_RULES_H

#include "reader/source.h"

typedef struct {
    const sx_source *source;
    sx_mutators mutators; /* in the order of their definitions, and not registered */
    node_array form_rows; /* its (define-form ...) datums, unexamined: they are the analysis's */
} rule_file;

/* A name that is already registered is an error. */
bool load_rules(const sx_source *source, rule_file *file, sx_error *error);

#endif
