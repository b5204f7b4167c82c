/* Holds what is known of names before any source is read: the files in table/, and users' rows. */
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
typedef enum {
    FOR_ALL,
    FOR_RACKET,
    FOR_SCHEME,
    FOR_TEACHING,
    FOR_TYPED,
    FOR_USER,
    FAMILY_COUNT
} family;

/* The sorts of value that a type of Typed Racket's may allow. */
typedef enum {
    SORT_EXACT = 1 << 0,
    SORT_FLONUM = 1 << 1,
    SORT_ZERO = 1 << 2,
    SORT_NEGATIVE = 1 << 3,
    SORT_FRACTION = 1 << 4,
    SORT_TRUE = 1 << 5,
    SORT_FALSE = 1 << 6,
    SORT_VOID = 1 << 7,
    SORT_STRING = 1 << 8,
    SORT_SYMBOL = 1 << 9,
    SORT_LIST = 1 << 10,
    SORT_VECTOR = 1 << 11,
    SORT_PROCEDURE = 1 << 12,
    SORT_OTHER = 1 << 13,
    ALL_SORTS = 2 * SORT_OTHER - 1,
    NUMBER_TRAITS = SORT_ZERO | SORT_NEGATIVE | SORT_FRACTION,
    NUMBER_SORTS = SORT_EXACT | SORT_FLONUM | NUMBER_TRAITS,
    BOOLEAN_SORTS = SORT_TRUE | SORT_FALSE
} sorts;

typedef enum { OPERANDS_UNKNOWN, OPERANDS_ALIKE, FIRST_OPERAND_APART } operand_types;

__extension__ typedef unsigned __int128 library_set;

typedef struct {
    const sx_node *symbol;
    const form *rows[FAMILY_COUNT];
    library_set exporters;
    bool is_pure; /* a call has no effect, and calls none of its operands */
    enum { ORDER_MATTERS, FIRST_TWO_COMMUTE, ALL_COMMUTE } order;
    operand_types operands;
    uint8_t called_operand; /* where a call has no effect but to call that operand; else 0 */
    uint8_t arity;       /* where it takes one number of operands, and that is recorded; else 0 */
    sorts sorts;         /* where it names a type */
    const sx_node *type; /* where it names a function whose type is recorded */
} known_name;

/* Must run before find_known and find_library. Only the first call does anything. */
void load_table(void);

/* Gives NULL for a name that the table lacks. */
const known_name *find_known(const sx_node *symbol);

/* Gives every library of the Schemes. */
library_set scheme_libraries(void);

/* Gives a library with those that it includes, or 0 if the table lacks it. */
library_set find_library(const sx_node *name);

#endif
