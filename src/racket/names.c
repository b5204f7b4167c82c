#include "racket/names.h"

#include "base/hash.h"

typedef struct declaration {
    uint64_t hash;
    node_array symbols;
    const name_scope *home;
    struct declaration *namesake;
    bool is_found;
} declaration;

typedef ARRAY(declaration *) declaration_list;

void declare_name(name_scope *scope, const sx_node *name, uint64_t hash, node_array symbols,
                  const name_scope *home) {
    node_map_entry *entry = node_map_add(&scope->names, name);
    declaration *made = NEW(declaration);
    *made = (declaration){hash, symbols, home, .namesake = entry->pointer};
    entry->pointer = made;
}

static void find_declarations(const name_scope *scope, node_array symbols,
                              declaration_list *found) {
    for (; scope; scope = scope->outer)
        for (size_t i = 0; i < symbols.count; i++) {
            const node_map_entry *entry = node_map_find(&scope->names, symbols.items[i]);
            for (declaration *next = entry ? entry->pointer : NULL; next && !next->is_found;
                 next = next->namesake) {
                next->is_found = true;
                PUSH(*found, next);
            }
        }
}

/* A sum does not depend on the order in which they are found. */
uint64_t hash_of_names(const name_scope *scope, node_array symbols) {
    declaration_list found = {0};
    uint64_t sum = 0;
    find_declarations(scope, symbols, &found);
    for (size_t i = 0; i < found.count; i++)
        find_declarations(found.items[i]->home, found.items[i]->symbols, &found);
    for (size_t i = 0; i < found.count; i++) {
        sum += hash_add(0, found.items[i]->hash);
        found.items[i]->is_found = false;
    }
    return sum;
}

void add_symbols(node_array *symbols, const sx_node *node) {
    if (sx_is_symbol(node, NULL))
        PUSH(*symbols, node);
    for (size_t i = 0; node && has_items(node) && i < slot_count(node); i++)
        add_symbols(symbols, node->items[i]);
}
