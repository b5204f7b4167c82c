/* Several mutations of one source, made together. */
#ifndef ENGINE_COMBINE_H
#define ENGINE_COMBINE_H

#include "engine/edits.h"

typedef ARRAY(sx_mutation) mutation_list;

/* A copy of the source's forms with the mutations made. What is unchanged or only moved is shared.
 * A node that takes the place of one of the source is a NODE_VIEW, whose `parent` is that one. */
const sx_node *with_mutations(const sx_source *source, mutation_list mutations);

/* The text edits of one mutation or more. False if they overlap, or if the edited text would not
 * read as with_mutations says, as when two change the same literal. */
bool combine_edits(const sx_source *source, mutation_list mutations, edit_list *edits);

#endif
