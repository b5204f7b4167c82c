/* Finds the mutants that indexes name one by one, as `3`, or as `3+17` for several made together.
 */
#ifndef SELECT_PICKS_H
#define SELECT_PICKS_H

#include "engine/edits.h"
#include "select/files.h"

/* Reads "3" or "3+17", in any order. Returns false for any other text, or a repeated index. */
bool parse_indexes(const char *text, ranks *indexes);
const char *indexes_text(ranks indexes);

#define OVERLAP_MESSAGE "the edits of %s overlap, so they cannot be made together"

typedef struct {
    enum { PICK_FOUND, PICK_MISSING, PICK_OVERLAPS } fate;
    /* Of several parts, this has the first one's mutator and form, and a mutation of the list that
     * holds them all. Its index is then drawn from the id, and lies past any other. */
    sx_mutant mutant;
    uint64_t id;
    size_t mutator; /* This is a place in the plan's list. */
    ARRAY(sx_mutant) parts;
    edit_list edits;
} picked;

/* Gives one for each pick, in one walk of the source. */
picked *find_picks(const sx_plan *plan, const sx_source *source, pick_list picks);

/* Gives the source's forms with all the parts made. */
const sx_node *forms_with(const sx_source *source, const picked *found);

#endif
