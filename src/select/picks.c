#include "select/picks.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "base/hash.h"
#include "engine/combine.h"
#include "engine/mutation.h"
#include "select/choice.h"

bool parse_indexes(const char *text, ranks *indexes) {
    *indexes = (ranks){0};
    errno = 0;
    for (char *at = (char *)text; indexes->count == 0 || *at;) {
        if ((indexes->count > 0 && *at++ != '+') || !isdigit((unsigned char)*at))
            return false;
        PUSH(*indexes, strtoull(at, &at, 10));
    }
    SORT(*indexes, by_leading_number);
    for (size_t i = 1; i < indexes->count; i++)
        if (indexes->items[i] == indexes->items[i - 1])
            return false;
    return errno == 0;
}

const char *indexes_text(ranks indexes) {
    buffer text = {0};
    for (size_t i = 0; i < indexes.count; i++)
        put_labelled_number(&text, i > 0 ? "+" : "", indexes.items[i]);
    return buffer_text(&text).bytes;
}

/* Gives a `picked` by each index that a pick names and the source has. */
static node_map single_mutants(const sx_plan *plan, const sx_source *source, pick_list picks) {
    sx_cursor *cursor = sx_mutants(plan, source);
    node_map found = {0};
    ranks all = {0};
    for (size_t i = 0; i < picks.count; i++)
        for (size_t k = 0; k < picks.items[i].indexes.count; k++)
            PUSH(all, picks.items[i].indexes.items[k]);
    SORT(all, by_leading_number);
    for (size_t i = 0; i < all.count; i++) {
        if (i > 0 && all.items[i] == all.items[i - 1])
            continue;
        picked *next = NEW(picked);
        sx_seek(cursor, all.items[i]);
        if (!sx_next(cursor, &next->mutant))
            break;
        next->id = sx_mutant_id(cursor);
        next->mutator = offering_mutator(cursor);
        node_map_add(&found, sx_integer((int64_t)all.items[i]))->pointer = next;
    }
    return found;
}

static mutation_list mutations_of(const picked *found) {
    mutation_list mutations = {0};
    for (size_t i = 0; i < found->parts.count; i++)
        PUSH(mutations, found->parts.items[i].mutation);
    return mutations;
}

const sx_node *forms_with(const sx_source *source, const picked *found) {
    return with_mutations(source, mutations_of(found));
}

static const sx_node *counterpart(const sx_node *node, const sx_node *forms) {
    return node->parent ? counterpart(node->parent, forms)->items[node->position] : forms;
}

/* Parts in several top-level forms stand as a replacement of all of the file's. */
static sx_mutation joint_mutation(const sx_source *source, const picked *found) {
    const sx_node *holder = container_of(found->mutant.mutation), *forms = source->forms;
    for (size_t i = 1; i < found->parts.count; i++)
        while (!is_within(container_of(found->parts.items[i].mutation), holder))
            holder = holder->parent;
    const sx_node *datum = counterpart(holder, forms_with(source, found));
    return holder->parent
               ? sx_replace(holder, datum)
               : (sx_mutation){SX_REPLACE, forms->items[0], forms->items[forms->length - 1], datum};
}

static picked find_pick(const sx_source *source, const node_map *singles, ranks indexes) {
    picked found = {0};
    for (size_t i = 0; i < indexes.count; i++) {
        const node_map_entry *entry = node_map_find(singles, sx_integer((int64_t)indexes.items[i]));
        if (!entry)
            return (picked){.fate = PICK_MISSING};
        const picked *part = entry->pointer;
        if (i == 0)
            found = *part;
        else
            found.id = hash_add(found.id, part->id);
        PUSH(found.parts, part->mutant);
    }
    if (!combine_edits(source, mutations_of(&found), &found.edits))
        return (picked){.fate = PICK_OVERLAPS};
    if (indexes.count > 1) {
        found.mutant.mutation = joint_mutation(source, &found);
        found.mutant.index = (UINT64_C(1) << 62) | (found.id >> 2);
    }
    return found;
}

picked *find_picks(const sx_plan *plan, const sx_source *source, pick_list picks) {
    node_map singles = single_mutants(plan, source, picks);
    picked *all = NEW_ARRAY(picked, picks.count);
    for (size_t i = 0; i < picks.count; i++)
        all[i] = find_pick(source, &singles, picks.items[i].indexes);
    return all;
}
