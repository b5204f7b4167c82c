/* Tells which of a project's definitions and exports some code may refer to. Local bindings are
 * ignored, and so is what each module imports, which can only add to the answer. */
#ifndef RACKET_NAMES_H
#define RACKET_NAMES_H

#include "datum/node_map.h"

/* The outermost scope is the project's. Those inside it are modules. */
typedef struct name_scope {
    struct name_scope *outer;
    node_map names;
} name_scope;

/* Whatever mentions the name in this scope, or in one inside it, depends on the hash, and on what
 * the symbols refer to in `home`. */
void declare_name(name_scope *scope, const sx_node *name, uint64_t hash, node_array symbols,
                  const name_scope *home);

/* Hashes all that the symbols depend on. One thread at a time may call this. */
uint64_t hash_of_names(const name_scope *scope, node_array symbols);

void add_symbols(node_array *symbols, const sx_node *node);

#endif
