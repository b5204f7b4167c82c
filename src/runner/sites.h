/* Finds where the table of forms lets a mutant's switch stand, in any language. */
#ifndef RUNNER_SITES_H
#define RUNNER_SITES_H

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

/* Gives the smallest site that holds the mutant's edits. Its source has been analysed. */
switch_site known_site(const mutant *mutant);

/* Gives the site that this very node is, if it is one. */
switch_site site_at(const sx_node *node);

/* Whether the node's text can be copied elsewhere with the edits made. */
bool holds_mutant(const sx_node *node, const mutant *mutant);

/* These three give no site unless it holds the edits, which for the last come after `start`. */
switch_site expression_site(const sx_node *node, const edit_list *edits);
switch_site body_site(const sx_node *definition, const mutant *mutant);
switch_site if_held(switch_site body, size_t start, const mutant *mutant);

/* Gives the body with which this list ends. */
switch_site last_items(const sx_node *node);

bool is_function_definition(const sx_node *node);

/* regions.c */

switch_site region_around(const analysis *analysis, switch_site site);

#endif
