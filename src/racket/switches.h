/* Finds where each mutant's switch stands, and writes the text from which the worker builds a
 * module with those switches. worker/switch.rkt describes that text. */
#ifndef RACKET_SWITCHES_H
#define RACKET_SWITCHES_H

#include "analysis/analysis.h"
#include "runner/runner.h"

/* An expression; or a function's definition, and the switch stands for its body. */
typedef struct {
    const sx_node *node; /* NULL if no switch fits */
    size_t skip;         /* the items before the body; 0 for an expression */
} switch_site;

/* Finds the smallest site that holds the mutant's edits. In Typed Racket that is a whole definition
 * with a declared type, so that each mutant is checked just as it would be alone. */
switch_site switch_site_of(const analysis *analysis, const mutant *mutant);

/* Whether other modules compile as before, whatever stands there. Parameters are not hidden:
 * Racket builds the keywords and simple defaults into each call. */
bool is_hidden_from_callers(switch_site site);

/* Covers the mutants from `first` to before `end`, which are one file's. Both arrays are the whole
 * run's. A mutant is numbered by its place in them, and a site by that of its first mutant. The
 * text is empty if there is nothing to switch. */
sx_text text_with_switches(const mutant *mutants, const switch_site *sites, size_t first,
                           size_t end);

#endif
