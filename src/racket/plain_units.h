/* A module as separate units, such as definitions and tests, which affect each other only through
 * the names that they mention. */
#ifndef RACKET_PLAIN_UNITS_H
#define RACKET_PLAIN_UNITS_H

#include "racket/racket.h"

typedef struct {
    const sx_source *source;
    const sx_node *form;
    const sx_node *name; /* that it defines; or NULL */
    node_array symbols;  /* that it mentions */
    bool is_shared;      /* it may hold state, through which its users affect each other */
    bool is_driver;      /* it may decide whether other units run as tests */
    uint64_t hash;
} unit;

typedef struct {
    ARRAY(unit) units;
    node_array assigned; /* names that `set!` may change */
    uint64_t frame;      /* a hash of all else: the header, imports, exports and structures */
} module_units;

/* Fails unless the module keeps to forms and libraries that are known to allow this: no macros, no
 * renaming, and no state without a name, such as files, parameters or random numbers. */
bool split_module(const project *project, const sx_source *source, module_units *module);

/* Whether such a module may mention this symbol. */
bool is_plain_symbol(const sx_node *symbol);

void add_symbols(node_array *symbols, const sx_node *node);

#endif
