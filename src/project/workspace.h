/* Where one worker's trials run: its own copy of the snapshot, inside a sandbox. The tests can
 * change the copy and their private folders, and workspace_restore undoes all that they changed. */
#ifndef PROJECT_WORKSPACE_H
#define PROJECT_WORKSPACE_H

#include "os/watch.h"
#include "process/sandbox.h"
#include "project/snapshot.h"

typedef struct {
    const snapshot *snapshot;
    const char *folder; /* This mirrors the snapshot's folder. */
    const char *copy;   /* sxmut finds the copy of the project here. */
    const char *root;   /* The tests find it here. */
    const char *pipe;   /* The tests may send their events through this named pipe. */
    const char *const *environment;
    sandbox sandbox;

    const char *model; /* Restoring makes the folder like this one: at first, the snapshot's. */
    bool was_written;  /* The latest restoring undid more than the files that were put. */

    /* These say what has changed since the last restoring. */
    struct timespec restored_at;
    name_list files_put;
    watch others;
} workspace;

/* `name` is unique in the run. */
workspace *open_workspace(const snapshot *snapshot, const char *name, sx_error *error);
void close_workspace(workspace *workspace);

/* A program that runs in the workspace's root. */
program program_in(const workspace *workspace, const char *const *arguments);

/* Lets every process of the program send lines, by naming a pipe in its environment. */
program with_events(const workspace *workspace, program program);

/* Undoes all that was changed. Only after the tests have written does it look at each file. */
bool workspace_restore(workspace *workspace, sx_error *error);

/* Restores it to be like another folder, now and from now on. */
bool workspace_follow(workspace *workspace, const char *model, sx_error *error);

/* Puts the text in a file of the project, until the next restoring. */
bool workspace_put(workspace *workspace, const char *path, sx_text text, sx_error *error);

/* Restores it, and then puts the text in the mutated file at `path`, unless that is NULL. */
bool workspace_prepare(workspace *workspace, const char *path, sx_text text, sx_error *error);

/* The path by which the tests find a file in the run's temporary folder. */
const char *path_for_tests(const snapshot *snapshot, const char *path);

/* The tests' output, with the project's own paths in place of those of its copies. */
sx_text with_real_paths(const snapshot *snapshot, sx_text log);

#endif
