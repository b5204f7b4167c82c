/* The units of a module: the parts of it that may not run when it is loaded. A trace names them by
 * their places in the list. */
#ifndef RACKET_UNITS_H
#define RACKET_UNITS_H

#include "project/project.h"

#define TEACHING_CHECKS                                                                            \
    "check-expect check-random check-satisfied check-error check-member-of check-range"

/* A unit is the body of a function, or an expression or check in a module or a group of tests. */
typedef struct {
    /* This is a body's last item, which has run once the lambda around it is entered. Any other
     * unit has run once the evaluation of this form has begun. */
    const sx_node *node;
    bool is_body;
    const sx_node *first; /* A body starts with this item. For any other unit it is the node. */
} unit;

typedef struct {
    ARRAY(unit) units;  /* They are in the order of their nodes' starts. */
    uint64_t header;    /* This is a hash of what stands before the forms, less its comments. */
    uint64_t interface; /* This hashes the datums, less the bodies and the `test` submodules. */
    bool is_typed, is_test_file;
} module_units;

/* A file without a tree has no units, and its hashes cover its bytes. One thread at a time may call
 * this. */
const module_units *units_of(const project_file *file);

/* Gives the unit of which the node is the `first`, or NULL. */
const unit *unit_starting_with(const module_units *module, const sx_node *node);

/* Gives the place of the first form in a submodule or a group, and 0 for anything else. A group
 * is a test suite, a test case, or the body of a `let` or a `parameterize`. */
size_t start_of_submodule(const sx_node *form);
size_t start_of_group(const sx_node *form);

/* The definition has at least three items. */
bool has_declared_type(const sx_node *definition);

/* Whether the form only registers a check, which runs after the module's other forms. */
bool is_deferred_check(const sx_node *form);

/* Hashes an atom or a whole datum. Unlike `stable_hash`, it tells line ends in strings apart. */
uint64_t datum_hash(const sx_node *node);

#endif
