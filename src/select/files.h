/* Finds and reads the source files at the paths that a user names. */
#ifndef SELECT_FILES_H
#define SELECT_FILES_H

#include "os/path.h"

/* A folder that holds a file of this name is sxmut's own output, and is never searched. */
#define OUTPUT_MARKER ".sxmut-output"

typedef ARRAY(sx_span) changed_spans; /* sorted by start */

/* What a sample drew from a file: places among the mutants that its other filters keep, in order.
 */
typedef ARRAY(uint64_t) ranks;

/* One mutant that is named by its index, or several that are made together. */
typedef struct {
    ranks indexes;       /* They are sorted. */
    const char *stratum; /* It was drawn from this one. This is NULL without a sample. */
} pick;

typedef ARRAY(pick) pick_list;

typedef struct {
    uint64_t first, last; /* These count from 1, and both are included. */
} line_range;

#define ALL_LINES ((line_range){0, UINT64_MAX})

typedef struct {
    const char *path;             /* with no "./"; "-" is standard input */
    bool is_named;                /* by the user, rather than found in a folder */
    const changed_spans *changes; /* NULL without a diff */
    ranks also;                   /* the sorted indexes that count as changed too */
    ARRAY(line_range) lines;      /* those that its operands carried; with none, all count */
    ranks *draws;                 /* one list for each stratum; NULL without a sample */
    const char **strata;          /* their names, or NULL */
    pick_list picks;              /* These come after the other mutants. */
    bool has_only_picks;
    const uint64_t
        *turns; /* for each kind of mutant, the first turn among balanced shards; or NULL */
    const sx_source *source; /* keep_source sets one of these two. */
    const sx_error *error;
} source_file;

typedef ARRAY(source_file) source_files;

/* Splits "lib.rkt:40-60" or "lib.rkt:40", unless a file has that whole name. Gives the path. */
const char *split_lines(const char *operand, line_range *lines);

/* A file's path may carry lines. Files stay in the order given, and a folder's come in the byte
 * order of their paths. Each comes once. A path that cannot be opened is listed too, so that
 * reading it reports why. */
source_files find_sources(const char *const *paths, size_t count);

bool is_source_name(const char *path);
/* Whether it is that, or a manual. */
bool is_code_name(const char *path);

sx_source *read_source_file(const char *path, sx_dialect dialect, sx_error *error);

/* Reads one of the files that were found, unless it was kept. */
const sx_source *read_found(const source_file *file, sx_dialect dialect, sx_error *error);
/* Reads the file now, and for every later use. So a pipe can be used twice. */
void keep_source(source_file *file, sx_dialect dialect);

/* Tells whether a pattern matches a run of whole parts of the path. Its `*` crosses slashes. */
bool matches_any_glob(name_list patterns, const char *path);

bool is_output_folder(const char *path);
/* Makes a folder, if need be, and marks it as sxmut's output. */
bool make_output_folder(const char *path, sx_error *error);

#endif
