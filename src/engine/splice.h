/* What a mutation does to the text. */
#ifndef ENGINE_SPLICE_H
#define ENGINE_SPLICE_H

#include "engine/edits.h"

/* What is tried, in this order, until a delicate edit reads as it should. */
enum effort {
    AS_IS,
    PADDED,     /* what follows a shorter text keeps its column */
    SPELLED_OUT /* (f "x") for @f{x}, and likewise for all else that is delicate */
};

/* Starts as {source}, and is reused from one mutation to the next. */
typedef struct {
    const sx_source *source;
    edit_list edits;     /* of the latest mutation */
    sx_text original;    /* the text of the node that it edits; empty for an insertion */
    sx_text replacement; /* what stands there instead; empty for a deletion */

    buffer written;     /* holds the texts of the edits */
    bool is_incomplete; /* some node could not be edited where it stands */
    bool is_doubtful;   /* an edit in a body may not read as it should */
    enum effort effort;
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

/* body.c */

/* The body of an @-expression, or NULL. */
const body_layout *body_of(const sx_source *source, const sx_node *form);

/* Whether an anchored body opens between two offsets, on the line of the first. */
bool has_anchor(const sx_source *source, size_t start, size_t end);

/* Whether the node is text, an @-expression or the one datum of an @|...| in a body. */
bool is_body_item(const sx_source *source, const sx_node *node);

/* Adds edits that put `datum`, which may be NULL, in the place of some items of a body. `other` is
 * a node that has edits of its own, or NULL. */
void replace_in_body(splicer *s, const sx_node *first, const sx_node *last, const sx_node *datum,
                     const sx_node *other);
void insert_in_body(splicer *s, const sx_node *after, const sx_node *datum);

/* delicate.c */

/* Whether edits inside this top-level form may ever need the functions below. */
static inline bool needs_care(const sx_source *source, const sx_node *form) {
    return form->flags & NODE_DELICATE || source->notation.at_expressions;
}

/* Whether the edits of the mutation's own nodes need no check, unless they turn out doubtful. */
bool is_straightforward(const sx_source *source, sx_mutation mutation);

/* What has to be read again to check edits of `place`, which is the mutation's node or a list
 * around it. NULL if they cannot go wrong. */
const sx_node *region_to_check(const sx_source *source, sx_mutation mutation, const sx_node *place);
bool reads_as_mutant(const splicer *s, const sx_node *region, sx_mutation mutation);

/* Scheme's #!fold-case holds beyond the list that it stands in. For a node with such a directive
 * inside, this gives the one in force at its end; for any other, "". */
const char *lasting_switch(const sx_source *source, const sx_node *node);

/* Adds edits that keep the other top-level forms reading as they did. */
void shield_other_forms(splicer *s, const sx_node *form);

/* The last resort, which needs no check: the edit that prints the whole form anew. */
void reprint(splicer *s, const sx_node *form, sx_mutation mutation);

/* literal.c */

/* If both are strings, or regexps of a kind, edits only the part between the quotes that differs.
 */
bool edit_literal(splicer *s, const sx_node *node, const sx_node *datum);

#endif
