/* A view of the whole file system in which each write goes to a private layer in memory, or fails.
 * These calls need a mount namespace that the caller may change. */
#ifndef CONFINE_VIEW_H
#define CONFINE_VIEW_H

#include "os/tree.h"

typedef enum {
    MOUNT_WRITABLE,  /* Writes reach the source. */
    MOUNT_READ_ONLY, /* Writes fail. */
    MOUNT_LAYERED,   /* Writes go to the private layer. The target is the source's own path. */
    MOUNT_HIDDEN,    /* The target, if the view has it, is empty. */
    MOUNT_EXPECTED   /* Nothing is mounted, but programs are likely to write in this folder. */
} mount_kind;

typedef struct {
    mount_kind kind;
    const char *source, *target; /* Both are absolute, with no links. */
} view_mount;

typedef struct {
    ARRAY(view_mount) mounts; /* A later one covers an earlier one. */
    size_t megabytes;         /* The private layer holds this much. */
    bool is_offline;          /* Its holder has a network of its own, with only the loopback. */
} view_plan;

typedef struct view view;

/* Builds a view from the real file system, which the caller must see. */
view *build_view(const view_plan *plan, sx_error *error);

/* Joins a mount namespace, and makes the view the root of every process in it. */
bool install_view(view *view, int mount_namespace, sx_error *error);

/* Whether an installed view is as it was built. Files that came and went again do not count. */
bool is_view_clean(const view *view);

/* Frees the private layer, once no process uses it. */
void close_view(view *view);

#endif
