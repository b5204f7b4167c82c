/* Reading a unified diff, as git and diff -u print it. */
#ifndef CORPUS_PATCH_H
#define CORPUS_PATCH_H

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    size_t number;    /* of a line in the new file, from 1 */
    sx_text text;     /* of an added line, less its end */
    bool is_deletion; /* lines were deleted just before that one */
    size_t diff_line; /* where the diff says so */
} changed_line;

typedef struct {
    const char *path;          /* of the new file, with any prefix such as b/ */
    ARRAY(changed_line) lines; /* in order */
} patched_file;

typedef ARRAY(patched_file) patch;

/* Files that are deleted, binary or only renamed are left out. */
bool read_patch(const char *name, sx_text text, patch *patch, sx_error *error);

/* Takes a line off a text, and gives it without its LF or CRLF. */
sx_text take_line(sx_text *rest);

#endif
