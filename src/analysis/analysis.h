/* Tells what each node of a source is in its program. The answers come from a table of forms, and
 * are sound: where the table cannot tell, they say "unknown". */
#ifndef ANALYSIS_ANALYSIS_H
#define ANALYSIS_ANALYSIS_H

#include "reader/source.h"

typedef struct analysis analysis;

/* Writes the `role` byte of every node. Analysing a source again gives the same answers. */
const analysis *analyse(const sx_source *source);

typedef enum {
    ROLE_UNKNOWN,
    ROLE_EXPRESSION,
    ROLE_MESSAGE,    /* an expression whose value only goes into an error or a log line */
    ROLE_DEFINITION, /* a definition, declaration or submodule, or a `begin` that holds one */
    ROLE_MACRO,      /* a macro's definition */
    ROLE_WORD,       /* part of a form's own spelling: its head, else, =>, #:when, ... */
    ROLE_NAME,       /* a name that is not evaluated: of a method, a field, set!'s target */
    ROLE_BINDER,     /* a name where it is bound */
    ROLE_BINDING,    /* [x 1] */
    ROLE_FORMALS,    /* (f x [y 1]), and [y 1] */
    ROLE_CLAUSE,     /* any other list that belongs to a form's shape */
    ROLE_PATTERN,
    ROLE_TYPE,
    ROLE_DATA,
    ROLE_INTERFACE /* an import or an export */
} node_role;

/* The node's source must have been analysed. The inside of a macro's definition is unknown, and so
 * are the operands of a macro that has no row, and of an imported name that may be one. */
node_role role_of(const sx_node *node);

/* Tells whether the node is an item of a body, where definitions may stand. */
bool is_in_body(const sx_node *node);

/* Tells whether the node is or stands in what is presumed to define a macro. */
bool is_in_macro(const sx_node *node);

/* A change to several items, or to how many there are, is one to their list. */
const sx_node *changed_node(sx_mutation mutation);

/* Gives the smallest node that is or holds this one, is evaluated at run time, and may be replaced
 * by (if TEST ANOTHER ITSELF). NULL if there is none. */
const sx_node *switchable_around(const sx_node *node);

/* Gives the smallest such node that holds everything that the mutation changes. */
const sx_node *switchable_for(sx_mutation mutation);

typedef enum {
    REFERS_TO_UNKNOWN,   /* perhaps an import, which may be a macro */
    REFERS_TO_NOTHING,   /* neither the file, its language nor its imports have it */
    REFERS_TO_VARIABLE,  /* a variable that the file binds */
    REFERS_TO_MACRO,     /* a macro that the file defines */
    REFERS_TO_PROCEDURE, /* any value of the language or of a known library */
    REFERS_TO_FORM       /* a form that has a row in the table */
} referent;

/* Tells what a symbol would mean if it stood where the node `place` does. */
referent referent_of(const analysis *analysis, const sx_node *symbol, const sx_node *place);

/* Tells whether one of these forms starts with one of the names. */
bool has_form_headed(const sx_node *forms, const char *heads);

bool is_typed(const analysis *analysis);

/* Tells whether the node is or stands in a test submodule, check, test case or test file. */
bool is_test_code(const analysis *analysis, const sx_node *node);
bool is_test_file(const analysis *analysis);
bool has_test_code(const analysis *analysis);
/* Whether the path alone makes a file a test file. */
bool has_test_name(const char *path);

/* Adds a user's (define-form ...), a node of the source `rules`, to the table. Like mutators, rows
 * are added before any thread starts. */
bool add_form_row(const sx_source *rules, const sx_node *row, sx_error *error);

#endif
