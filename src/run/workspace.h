/* Private copies of a project. A run takes one snapshot, and each worker has a copy of that.
 *
 * A copy holds no bytecode, version control or sxmut output. It stands at the project's own path
 * below a private top, amid links to the project's neighbours, so "../common.rkt" is still found.
 * Its environment gives it a TMPDIR and caches of its own. */
#ifndef RUN_WORKSPACE_H
#define RUN_WORKSPACE_H

#include "run/tree.h"

/* In a home: the top, and what stands in for Racket's folder of the user's packages and links.
 * Where a snapshot has the latter, a collection of the project is found in each copy of it. */
#define WORKSPACE_TOP "/tree"
#define ADDON_FOLDER "addons"

typedef struct workspace workspace;

struct workspace {
    const char *home;               /* holds the copy and its private folders */
    const char *root;               /* the copy of the project's root; absolute, with no links */
    const char *const *environment; /* for a `program` that runs there */
    const workspace *original;      /* what it is a copy of; NULL for a snapshot */
    struct workspace_changes *changes;
};

/* Both paths are absolute, with no links; `home` is made. It may lie inside the project, below a
 * folder that is marked as sxmut's output. */
workspace *take_snapshot(const char *root, const char *home, sx_error *error);

/* A copy of a snapshot, or of another workspace as it is now (with what was compiled there, say).
 * Its home is called `name`, and stands beside the original's. */
workspace *copy_workspace(const workspace *original, const char *name, sx_error *error);

/* Replaces or adds a file, by its path from the root. It never writes through a link. */
bool workspace_put(const workspace *workspace, const char *path, sx_text text, sx_error *error);

/* Undoes that, and all that tests have written. If they wrote anything, it costs a look at each
 * file. */
bool workspace_restore(const workspace *workspace, sx_error *error);

#endif
