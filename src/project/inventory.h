/* Which of a project's files its snapshot copies, leaves in place, or leaves out. */
#ifndef PROJECT_INVENTORY_H
#define PROJECT_INVENTORY_H

#include "os/tree.h"

typedef struct {
    const char *path; /* It is absolute. */
    struct stat status;
    bool is_in_place;   /* The tests see the real file or folder, and not a copy. */
    size_t inner_items; /* A folder of data has so many items after it. */
} inventory_item;

/* A folder comes before its contents. */
typedef ARRAY(inventory_item) inventory;

/* The files in `mutated` are always copied, and the paths in `writable` never. It refuses a project
 * that is too large. */
bool take_inventory(const char *root, name_list mutated, name_list writable, inventory *items,
                    sx_error *error);

#endif
