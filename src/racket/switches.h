/* Finds where each mutant's switch stands, and writes the text from which the worker builds a
 * module with those switches. worker/sites.rkt describes that text. */
#ifndef RACKET_SWITCHES_H
#define RACKET_SWITCHES_H

#include "analysis/analysis.h"
#include "runner/runner.h"

typedef enum {
    SITE_KNOWN,
    SITE_TEMPLATE, /* It is presumed to be an expression wherever its macro is used. */
    SITE_UNKNOWN, /* The switch goes where the expander shows an expression, here or further out. */
    SITE_REGION,
    SITE_MACRO /* It is a macro's definition, whose uses are watched. */
} site_kind;

/* An expression; or a function's definition, lambda or case, and the switch stands for its body. */
typedef struct {
    const sx_node *node; /* NULL if no switch fits */
    size_t skip;         /* the items before the body; 0 for an expression */
    site_kind kind;
} switch_site;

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

/* Gives the site that this very node is, if it is one. */
switch_site site_at(const sx_node *node);

/* Whether the node's text can be copied elsewhere with the edits made. */
bool holds_mutant(const sx_node *node, const mutant *mutant);

/* macro_sites.c */

switch_site template_site(const analysis *analysis, const mutant *mutant);

/* Gives the definition of a macro in the module, if the mutant changes only what that does when it
 * is used. */
switch_site macro_around(const mutant *mutant);

/* Adds the names that the patterns of macros in this datum look for. A switch would hide from such
 * a macro that a mutant brings one in. */
void add_macro_literals(node_map *literals, const sx_node *node);
bool brings_literal(const node_map *literals, sx_mutation mutation);

/* regions.c */

switch_site region_around(const analysis *analysis, switch_site site);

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
