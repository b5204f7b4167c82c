/* A tree that shares nodes with a source, as a datum that another language can read or write.
 *
 *     #(2 0)              a node of the source: item 0 of form 2
 *     (at #(2 0) TREE)    something new, in the place of that node
 *     (list TREE ...)     also (list* TREE ... TAIL)
 *     (quote DATUM) */
#ifndef ENGINE_TREE_CODE_H
#define ENGINE_TREE_CODE_H

#include "reader/source.h"

void put_tree(buffer *out, const sx_source *source, const sx_node *tree);

/* The code has no `at`. */
const sx_node *tree_from_code(const sx_source *source, const sx_node *code);

#endif
