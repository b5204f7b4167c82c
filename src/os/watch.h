/* Tells, without a look at each file, that nothing in a folder has changed. */
#ifndef OS_WATCH_H
#define OS_WATCH_H

#include <stdbool.h>

typedef struct {
    bool is_untouched;
} watch;

/* Watches the folder from now until it is removed. */
void watch_folder(watch *watch, const char *folder);

/* Forgets the changes that the caller made to an untouched folder, and knows how to undo. */
void overlook_changes(watch *watch);

/* Also returns false if the system cannot tell. */
bool is_untouched(const watch *watch);

#endif
