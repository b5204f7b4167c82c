/* Finds where each mutant's switch stands, and writes the text from which the worker builds a
 * module with those switches. worker/sites.rkt describes that text. */
#ifndef RACKET_SWITCHES_H
#define RACKET_SWITCHES_H

#include "runner/sites.h"

typedef struct {
    /* This is the smallest site that holds the mutant's edits. In Typed Racket it is a whole body
     * in a definition with a declared type, so that each mutant is checked just as it would be
     * alone. */
    switch_site site;
    switch_site region; /* Its value can be compared with the original's here, or it is a macro. */
    bool is_quiet;      /* The region has no effect under the mutant either. */
    bool is_local;      /* Other modules and its file's tests compile as before. */
    bool is_compile_time; /* It stands in a macro's definition. */
} placement;

/* switch_site.c */

placement placement_of(const analysis *analysis, const node_map *literals, const mutant *mutant);

/* macro_sites.c */

switch_site template_site(const analysis *analysis, const mutant *mutant);

/* Gives the definition of a macro in the module, if the mutant changes only what that does when it
 * is used. */
switch_site macro_around(const mutant *mutant);

/* Adds the names that the patterns of macros in this datum look for. A switch would hide from such
 * a macro that a mutant brings one in. */
void add_macro_literals(node_map *literals, const sx_node *node);
bool brings_literal(const node_map *literals, sx_mutation mutation);

/* switches.c */

/* Starts as {source}. It is quickest if the nodes come in order. */
typedef struct {
    const sx_source *source;
    size_t offset, before;
} position_counter;

/* Writes the node's position and span, as Racket's reader gives them. */
void put_position(buffer *out, position_counter *counter, const sx_node *node);

/* The mutants are one file's, and are numbered from 0. The text is empty if there is nothing to
 * switch. */
sx_text text_with_switches(const mutant *mutants, const placement *placements, size_t count,
                           bool only_known);

#endif
