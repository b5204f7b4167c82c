/* Defines the state that the files of the analysis share. */
#ifndef ANALYSIS_PROGRAM_H
#define ANALYSIS_PROGRAM_H

#include "analysis/match.h"

/* No question looks further up or down the tree than this, or at more parts of a form, so that
 * pruning takes linear time. What cannot be told within that is kept. */
enum { MOST_LEVELS = 32, MOST_PARTS = 500 };

struct analysis {
    const sx_source *source;
    scope scope;
    matcher matcher;
    ARRAY(sx_span) tests; /* in order; none holds another */
    node_array types;     /* the declarations of types */
    node_map free_names;  /* A Scheme file with unknown imports uses these, and binds none. */
    bool is_test_file;
};

/* Marks every node, and finds the tests. It is defined in roles.c. */
void assign_roles(analysis *analysis);

/* Fills in how the bindings are used within the list. It is defined in uses.c. */
void note_uses(analysis *analysis, const sx_node *list);

/* test_code.c */
bool is_test_form(const sx_node *list, meaning head);
bool looks_like_test_file(const analysis *analysis);

#endif
