#include "run/basis.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/hash.h"
#include "store/input_lists.h"

typedef struct {
    uint64_t name, state;
    bool is_known;
} input_list;

struct basis_book {
    dependencies *dependencies;
    const char *output;
    node_map lists;
    sx_text common_text; /* The common inputs seldom change, and are many. */
    input_list common;
};

basis_book *open_bases(dependencies *dependencies, const char *output) {
    basis_book *book = NEW(basis_book);
    *book = (basis_book){dependencies, .output = output};
    return book;
}

static node_map_entry *entry_for(basis_book *book, uint64_t name) {
    return node_map_add(&book->lists, sx_bytes(text_of(format("%" PRIx64, name))));
}

static input_list stored_list(basis_book *book, uint64_t name) {
    node_map_entry *entry = entry_for(book, name);
    if (!entry->pointer) {
        input_list *list = entry->pointer = NEW(input_list);
        sx_text text = text_of("");
        list->name = name;
        list->is_known = (name == 0 || load_input_list(book->output, name, &text)) &&
                         state_of_inputs(book->dependencies, text, &list->state);
    }
    return *(input_list *)entry->pointer;
}

/* An empty list is named 0, and needs no file. */
static input_list saved_list(basis_book *book, sx_text text) {
    uint64_t name = text.length > 0 ? hash_text(text) : 0, state;
    if (stored_list(book, name).is_known || !state_of_inputs(book->dependencies, text, &state))
        return stored_list(book, name);
    save_input_list(book->output, text);
    return *(input_list *)entry_for(book, name)->pointer = (input_list){name, state, true};
}

static const char *part_for(input_list common, input_list own) {
    return common.is_known && own.is_known
               ? format(":%016" PRIx64 ":%016" PRIx64 ":%016" PRIx64, common.name, own.name,
                        hash_add(common.state, own.state))
               : NULL;
}

/* The trial's own come first: the common ones only grow, so none is then missed. */
const char *observed_part(basis_book *book, name_list inputs) {
    input_list own = saved_list(book, other_inputs(book->dependencies, inputs));
    sx_text common = common_inputs(book->dependencies);
    if (common.bytes != book->common_text.bytes)
        book->common = saved_list(book, book->common_text = common);
    return part_for(book->common, own);
}

const char *basis_of(const char *cache_key, const char *observed) {
    int length = (int)strcspn(cache_key, " ");
    return observed ? format("%.*s%s%s", length, cache_key, observed, cache_key + length) : "";
}

bool inputs_hold(basis_book *book, const char *basis, const char **cache_key,
                 const char **observed) {
    const char *start = strchr(basis, ':');
    char *rest;
    if (!start)
        return false;
    input_list common = stored_list(book, strtoull(start + 1, &rest, 16));
    *observed = *rest ? part_for(common, stored_list(book, strtoull(rest + 1, NULL, 16))) : NULL;
    if (!*observed || !text_starts_with(text_of(start), *observed))
        return false;
    *cache_key = format("%.*s%s", (int)(start - basis), basis, start + strlen(*observed));
    return true;
}
