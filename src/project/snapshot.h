/* The project as a run found it: one copy, with no bytecode and no output of sxmut, from which
 * every trial starts.
 *
 * The copy stands at the project's own path below a private top. With namespaces the tests see it
 * at the project's path itself. Otherwise they work where it stands, amid links to the project's
 * neighbours, so that "../common.rkt" is still found. */
#ifndef PROJECT_SNAPSHOT_H
#define PROJECT_SNAPSHOT_H

#include <time.h>

#include "confine/confinement.h"
#include "reader/source.h"

#define TOP_FOLDER "tree"

/* How a run keeps its trials from the machine and from each other. */
typedef struct {
    confinement_method method;
    name_list writable;     /* The user lets the tests really write to these real paths. */
    size_t layer_megabytes; /* Each worker's private layer holds this much. */
    name_list hidden;       /* The tests cannot read these real paths, and the copy lacks them. */
    bool is_offline;        /* They have no network and no display. */
} isolation;

typedef ARRAY(const sx_source *) source_list;

/* Each workspace has its own copy of such a folder, which the variable names. */
typedef struct {
    const char *variable, *name;
    bool is_input;     /* It is made from the user's files, so verdicts depend on what it holds. */
    const char *after; /* This may be NULL. It follows the path in the variable's value. */
} private_folder;

typedef struct {
    const char *root;    /* This is the real project. */
    const char *scratch; /* This is the run's temporary folder. */
    const char *folder;  /* This holds the top and the private folders. */
    const char *copy;    /* This is the copy of the root. */
    isolation isolation;
    ARRAY(private_folder) private_folders;
    name_list in_place; /* These real folders and sockets are not copied. */
    struct timespec taken_at;
} snapshot;

/* Both paths are absolute, with no links. The sources are named from the root, and the copy holds
 * their text, whatever has been saved since they were read. */
snapshot *take_snapshot(const char *root, const char *scratch, source_list mutated,
                        isolation isolation, sx_error *error);

/* Gives a path among sxmut's own files, which every workspace can read and none can change. */
const char *shared_path(const snapshot *snapshot, const char *name);

/* The user's real home folder, if the tests are to use the one below the top instead; else NULL. */
const char *private_home(const snapshot *snapshot);

/* Whether the tests see the copy at the project's own path. */
static inline bool has_own_path(const snapshot *snapshot) {
    return snapshot->isolation.method == BY_NAMESPACES;
}

#endif
