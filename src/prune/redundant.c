/* Finds mutations that mostly repeat what others of the same list or table would show. */
#include "prune/reasons.h"

enum { LONG_LIST = 4, LONG_TABLE = 9, KEPT_SHARE = 8 };

static bool is_in_table_left_out(const sx_node *node) {
    for (int level = 0; level < MOST_LEVELS && presumed_role(node) == ROLE_DATA; level++) {
        if (node->parent->length >= LONG_TABLE && node->position % KEPT_SHARE != 1)
            return true;
        node = node->parent;
    }
    return false;
}

const char *is_redundant(sx_mutation mutation, size_t family_size, bool are_neighbours) {
    if (family_size >= LONG_LIST && !are_neighbours)
        return FAR_APART;
    return is_in_table_left_out(mutation.node)
               ? "a long table keeps the mutants of one item in eight"
               : NULL;
}
