#include "run/code_sets.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/hash.h"
#include "store/input_lists.h"

uint64_t name_of_hashes(code_sets *sets) {
    if (sets->name == 0) {
        buffer list = {0};
        for (size_t i = 0; i < sets->hashes.count; i++)
            put_format(&list, "%016" PRIx64 "\n", sets->hashes.items[i]);
        save_input_list(sets->output, buffer_text(&list));
        sets->name = hash_text(buffer_text(&list));
    }
    return sets->name;
}

void put_code_set(buffer *out, const code_sets *sets, const bool *set) {
    for (size_t start = 0, end = 0, count = 0; start < sets->hashes.count; start = end, count++) {
        while (end < sets->hashes.count && set[end] == count % 2)
            end++;
        put_labelled_number(out, count > 0 ? "," : " ", end - start);
    }
}

/* For each hash of an earlier list, this has its place in this run's list plus one, or else 0. */
typedef ARRAY(size_t) translation;

static translation translate(const code_sets *sets, sx_text list) {
    translation made = {0};
    node_map places = {0};
    for (size_t i = 0; i < sets->hashes.count; i++)
        node_map_add(&places, sx_integer((int64_t)sets->hashes.items[i]))->number = i + 1;
    for (char *at = (char *)list.bytes; at < list.bytes + list.length; at++) {
        const node_map_entry *now =
            node_map_find(&places, sx_integer((int64_t)strtoull(at, &at, 16)));
        PUSH(made, now ? now->number : 0);
    }
    return made;
}

static const translation *translation_of(code_sets *sets, uint64_t name) {
    node_map_entry *entry = node_map_add(&sets->earlier_lists, sx_integer((int64_t)name));
    sx_text list;
    if (!entry->pointer) {
        translation *made = entry->pointer = NEW(translation);
        if (load_input_list(sets->output, name, &list))
            *made = translate(sets, list);
    }
    return entry->pointer;
}

bool *read_code_set(code_sets *sets, uint64_t list, sx_text text) {
    const translation *places = translation_of(sets, list);
    bool *set = memset(alloc_bytes(sets->hashes.count), false, sets->hashes.count), is_in = false;
    size_t done = 0;
    for (char *at = (char *)text.bytes; at < text.bytes + text.length; at++, is_in = !is_in) {
        size_t length = strtoull(at, &at, 10);
        if (length > places->count - done)
            return NULL;
        for (size_t i = done; is_in && i < done + length; i++) {
            if (places->items[i] == 0)
                return NULL;
            set[places->items[i] - 1] = true;
        }
        done += length;
    }
    return done > 0 && done == places->count ? set : NULL;
}
