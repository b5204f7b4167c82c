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

typedef struct {
    /* This is the smallest site that holds the mutant's edits. In Typed Racket it is a whole
     * definition with a declared type, so that each mutant is checked just as it would be alone. */
    switch_site site;
    switch_site region; /* Its value can be compared with the original's here. */
    bool is_local;      /* Other modules and its file's tests compile as before. */
} placement;

/* switch_site.c */

placement placement_of(const analysis *analysis, const mutant *mutant);

/* Gives the site that this very node is, if it is one. */
switch_site site_at(const sx_node *node);

/* regions.c */

switch_site region_around(const analysis *analysis, switch_site site);

/* switches.c */

/* This is unique in the run, and a fixnum. */
uint64_t region_number(const mutant *mutant, switch_site region);

/* Covers the mutants from `first` to before `end`, which are one file's. Both arrays are the whole
 * run's. A mutant is numbered by its place in them, and a site by that of its first mutant. One
 * that is detected already gets no switch, but its site still shows what is reached. The text is
 * empty if there is nothing to switch. */
sx_text text_with_switches(const mutant *mutants, const placement *placements, size_t first,
                           size_t end);

#endif
