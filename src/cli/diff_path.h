/* Names a source in a diff for `git apply`, which refuses an absolute path, ".." and links. */
#ifndef CLI_DIFF_PATH_H
#define CLI_DIFF_PATH_H

#include "reader/source.h"

typedef struct {
    const char *path;
    const char *folder; /* where the diff applies; NULL for the current folder */
} diff_path;

/* The path starts at the first of these that holds the file: the current folder, the top of its git
 * work tree, and the root. */
diff_path diff_path_of(const sx_source *source);

#endif
