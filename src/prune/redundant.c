/* Finds mutations that mostly repeat what others of the same table would show. */
#include "prune/reasons.h"

enum { LONG_TABLE = 9, KEPT_SHARE = 8 };

const char *is_left_out_of_table(const sx_node *node) {
    for (int level = 0; level < MOST_LEVELS && presumed_role(node) == ROLE_DATA; level++) {
        if (node->parent->length >= LONG_TABLE && node->position % KEPT_SHARE != 1)
            return "a long table keeps the mutants of one item in eight";
        node = node->parent;
    }
    return NULL;
}
