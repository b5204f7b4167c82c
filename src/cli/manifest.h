/* Writes and replays export's manifest. Each line stands alone, so any selection is a manifest. */
#ifndef CLI_MANIFEST_H
#define CLI_MANIFEST_H

#include "cli/numbering.h"

/* Adds a member with the name's bytes if it is no UTF-8, which a JSON string cannot hold. */
void put_name_bytes(buffer *out, const char *key, const char *name);

/* Gives the JSON members that let a mutant of this source be made again. */
const char *recipe_fields(const invocation *call, const sx_plan *plan, const sx_source *source);

typedef struct {
    const sx_source *source;
    sx_mutant mutant;
} replay;

/* Makes a manifest's mutant again, from a source that must not have changed. `file` may be NULL
 * for an id. False if it lists no such mutant; ends the program on any other failure. */
bool replay_mutant(const invocation *call, const char *manifest, const char *file,
                   const char *index_or_id, replay *found);

#endif
