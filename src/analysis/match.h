/* Matches a form against its row of the table, marking its parts and binding its names. */
#ifndef ANALYSIS_MATCH_H
#define ANALYSIS_MATCH_H

#include "analysis/scope.h"

typedef struct {
    const sx_node *node;
    const slot *slot;
    const sx_node *clause;      /* the binding that it stands in, or else the name itself */
    const sx_node *list, *body; /* its scope and the start of the scope's body, once known */
} binder;

typedef struct {
    scope *scope;
    ARRAY(binder) binders; /* of the form at hand */
    unsigned flags;        /* added to every mark */
    bool is_trial;         /* nothing is marked */
    const sx_node *body;   /* the start of the body of the list at hand */
} matcher;

/* `around` is the body that the form stands in. On failure the marks inside it are arbitrary. */
bool match_form(matcher *matcher, const sx_node *list, const form *row, unsigned flags,
                sx_span around);

/* Tells whether a list, which may be a mutant, has the row's shape. Changes nothing. */
bool fits_form(const scope *scope, const sx_node *list, const form *row);

/* Binds the names that a match has found. It is defined in binders.c. */
void bind_found(matcher *matcher, const sx_node *list, const form *row, sx_span around);

#endif
