/* Writes and replays manifests. Each line stands alone, so any selection of them is a manifest. */
#ifndef CLI_MANIFEST_H
#define CLI_MANIFEST_H

#include "cli/numbering.h"
#include "runner/language.h"

/* manifest.c */

enum { MANIFEST_FORMAT = 1 };

const char *source_hash_of(const sx_source *source);

/* Adds a member with the name's bytes if it is no UTF-8, which a JSON string cannot hold. */
void put_name_bytes(buffer *out, const char *key, const char *name);

/* What the lines of one manifest share. */
typedef struct {
    const invocation *call;
    const choice *choice;
    const char *toolchains[SX_GUILE + 1]; /* Each dialect has one, or NULL. */
    node_map sizes;                       /* This gives a stratum's size by its name. */
} manifest_writer;

manifest_writer start_manifest(const invocation *call, const choice *choice,
                               const language *const *languages);

/* Gives the JSON members that let a mutant of this source be made again. */
const char *recipe_fields(const manifest_writer *writer, const sx_source *source);

/* Ends the line that a mutant's record has begun. */
void end_manifest_line(buffer *out, const manifest_writer *writer, const char *recipe,
                       const chosen *mutant);

/* replay.c. These end the program on a bad manifest, or a source that has changed. */

typedef struct {
    const sx_source *source;
    picked mutant;
} replay;

/* Makes a manifest's mutant again. `file` may be NULL for an id. Returns false if it lists none. */
bool replay_mutant(const invocation *call, const char *manifest, const char *file,
                   const char *index_or_id, replay *found);

/* Gives the call with its --manifest's numbering, and without the filters of a settings file. */
invocation with_manifest(const invocation *call, const invocation *typed);

/* Chooses those of its mutants that lie under the paths. `toolchain` gets the first line's. */
choice manifest_choice(const invocation *call, name_list paths, const char **toolchain);

#endif
