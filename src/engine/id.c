/* A mutant's id is a hash of the file's name, the top-level form as a datum, the mutator, and the
 * mutation's place in that form. No offset, index or other form goes into it. */
#include "engine/id.h"

#include <stdlib.h>

#include "base/hash.h"
#include "engine/cursor.h"

enum { ID_LENGTH = 17 };

/* Forms that hash alike are told apart by their order. */
static const uint64_t *form_keys_of(const sx_source *source) {
    const sx_node *forms = source->forms;
    uint64_t *keys = alloc_bytes(forms->length * sizeof *keys);
    uint64_t file = hash_text(text_of(source->name));
    node_map seen = {0};
    for (size_t i = 0; i < forms->length; i++) {
        uint64_t form = stable_hash(forms->items[i]);
        size_t earlier = node_map_add(&seen, sx_integer((int64_t)form))->number++;
        keys[i] = hash_add(hash_add(file, form), earlier);
    }
    return keys;
}

/* The positions that lead from a node's top-level form down to it. */
static uint64_t path_key(const sx_node *node) {
    uint64_t key = 0;
    for (; node && node->parent->parent; node = node->parent)
        key = (key + node->position + 1) * 0x9E3779B97F4A7C15U;
    return key;
}

/* An id is this combined with one more key by exclusive or, which lets find_id solve for a pair. */
static uint64_t node_key(sx_cursor *cursor, const sx_node *node) {
    if (!cursor->form_keys)
        cursor->form_keys = form_keys_of(cursor->source);
    uint64_t key = cursor->form_keys[cursor->walk.forms_begun - 1];
    key = hash_add(key, hash_text(text_of(cursor->sink.mutator->name)));
    key = hash_add(key, path_key(behind_view(cursor->sink.node)));
    return hash_add(hash_add(key, cursor->offer), path_key(node));
}

static uint64_t other_key(const sx_node *other) { return hash_add(0, path_key(other)); }

uint64_t sx_mutant_id(sx_cursor *cursor) {
    const offer *reached = &cursor->sink.offers.items[cursor->offer];
    uint64_t key = node_key(cursor, cursor->latest.node);
    if (reached->kind != OFFER_EACH)
        return key ^ other_key(cursor->latest.other);
    /* A pool may come from other forms, so the datum counts and its place in the pool does not. */
    return key ^
           hash_add(stable_hash(cursor->latest.datum), reached->pool->repeats[cursor->pool.slot]);
}

/* How many of a family's exchanges come before the row that may hold the id. */
static uint64_t exchanges_before(sx_cursor *cursor, const offer *family, uint64_t id) {
    node_map others = {0};
    for (size_t i = 0; i < family->node_count; i++)
        node_map_add(&others, sx_integer((int64_t)other_key(family->nodes[i])));
    size_t row = 0;
    while (
        row < family->node_count &&
        !node_map_find(&others, sx_integer((int64_t)(id ^ node_key(cursor, family->nodes[row])))))
        row++;
    return family->count - count_unequal_pairs(family->nodes + row, family->node_count - row);
}

bool find_id(sx_cursor *cursor, uint64_t id, sx_mutant *mutant) {
    enum { LARGE_FAMILY = 100 };
    for (const offer *reached; (reached = next_offer(cursor));) {
        uint64_t end = cursor->offer_start + reached->count;
        if (reached->kind == OFFER_EXCHANGES && reached->count > LARGE_FAMILY)
            sx_seek(cursor, cursor->offer_start + exchanges_before(cursor, reached, id));
        while (cursor->index < end && sx_next(cursor, mutant))
            if (sx_mutant_id(cursor) == id)
                return true;
    }
    return false;
}

void put_id(buffer *out, uint64_t id) {
    char *digits = buffer_room(out, ID_LENGTH);
    digits[0] = 'm';
    for (size_t i = ID_LENGTH - 1; i > 0; i--, id >>= 4)
        digits[i] = "0123456789abcdef"[id & 15];
    out->length += ID_LENGTH;
}

const char *id_string(uint64_t id) {
    buffer out = {0};
    put_id(&out, id);
    return buffer_text(&out).bytes;
}

bool parse_id(const char *text, uint64_t *id) {
    if (text[0] != 'm' || strlen(text) != ID_LENGTH ||
        strspn(text + 1, "0123456789abcdef") != ID_LENGTH - 1)
        return false;
    *id = strtoull(text + 1, NULL, 16);
    return true;
}
