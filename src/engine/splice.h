/* What a mutation does to the text. */
#ifndef ENGINE_SPLICE_H
#define ENGINE_SPLICE_H

#include "engine/edits.h"

/* Starts as {source}, and is reused from one mutation to the next. */
typedef struct {
    const sx_source *source;
    edit_list edits;     /* of the latest mutation */
    sx_text original;    /* the text of the node that it edits; empty for an insertion */
    sx_text replacement; /* what stands there instead; empty for a deletion */

    buffer written;     /* holds the texts of the edits */
    bool is_incomplete; /* some node could not be edited where it stands */
} splicer;

void splice_mutation(splicer *s, sx_mutation mutation);

/* One short line about the mutation that was spliced last. */
void put_description(buffer *out, const splicer *s, sx_operation operation);

/* rewrite.c */

/* Adds edits that put `datum` in the place of the items from `first` to `last`. Nodes of the
 * source in it keep their text and, where their order allows, are not touched. */
void rewrite(splicer *s, const sx_node *first, const sx_node *last, const sx_node *datum);

/* The text of `datum` when it stands at or next to `place`. */
sx_text spelling(splicer *s, const sx_node *place, const sx_node *datum);

/* The notation in force at a node. */
notation notation_at(const sx_source *source, const sx_node *node);

/* literal.c */

/* If both are strings, or regexps of a kind, edits only the part between the quotes that differs.
 */
bool edit_literal(splicer *s, const sx_node *node, const sx_node *datum);

#endif
