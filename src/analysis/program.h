/* An analysis from the inside. */
#ifndef ANALYSIS_PROGRAM_H
#define ANALYSIS_PROGRAM_H

#include "analysis/match.h"

struct analysis {
    const sx_source *source;
    scope scope;
    matcher matcher;
    ARRAY(sx_span) tests; /* in order; none holds another */
    node_array types;     /* the declarations of types */
    bool is_test_file;
};

/* roles.c: marks every node, and finds the tests. */
void assign_roles(analysis *analysis);

/* test_code.c */
bool is_test_form(const sx_node *list, meaning head);
bool looks_like_test_file(const analysis *analysis);

#endif
