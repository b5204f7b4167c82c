/* What is known of names before any source is read: the files in table/, and users' rows. */
#ifndef ANALYSIS_TABLE_H
#define ANALYSIS_TABLE_H

#include "analysis/shape.h"

typedef struct {
    const shape *shape; /* of what follows the head */
    node_role role;
    bool is_test;
    bool is_splicing; /* its body is part of the body around it */
} form;

/* A name has a row for each family of languages in which it is a form. */
typedef enum { FOR_ALL, FOR_RACKET, FOR_SCHEME, FOR_TEACHING, FOR_USER, FAMILY_COUNT } family;

__extension__ typedef unsigned __int128 library_set;

typedef struct {
    const sx_node *symbol;
    const form *rows[FAMILY_COUNT];
    library_set exporters;
    bool is_pure; /* a call has no effect, and calls none of its operands */
    enum { ORDER_MATTERS, FIRST_TWO_COMMUTE, ALL_COMMUTE } order;
    uint8_t arity; /* where it takes one number of operands, and that is recorded; else 0 */
} known_name;

/* Comes before the two below. Only the first call does anything. */
void load_table(void);

/* NULL for a name that the table lacks. */
const known_name *find_known(const sx_node *symbol);

/* A library with those that it includes; 0 if the table lacks it. */
library_set find_library(const sx_node *name);

#endif
