/* Racket's literal hash tables and prefab structures. */
#include <strings.h>

#include "datum/node_map.h"
#include "reader/reader.h"

static enum hash_style read_hash_style(reader *r) {
    static const char *const names[] = {"#hash", "#hasheq", "#hasheqv", "#hashalw"};
    const char *start = r->at;
    sx_text word = take_word(r);
    for (size_t style = 0; style < COUNT_OF(names); style++)
        if (word.length == strlen(names[style]) && !strncasecmp(start, names[style], word.length) &&
            class_of(r->table, *r->at) == BYTE_OPEN)
            return (enum hash_style)style;
    syntax_error(r, start, "bad syntax `%s`: expected a table such as #hash((key . value))",
                 excerpt(r, start));
}

static void read_entry(reader *r, const sx_node **key, const sx_node **value) {
    const char *opener = r->at++;
    if (class_of(r->table, *opener) == BYTE_OPEN) {
        *key = read_operand(r, opener);
        if (has_next_item(r, opener) && at_dot(r)) {
            *value = read_operand(r, r->at++);
            if (!has_next_item(r, opener))
                return;
        }
    }
    syntax_error(r, opener, "expected an entry of the form (key . value)");
}

sx_node *read_hash_table(reader *r) {
    const char *start = r->at;
    enum hash_style style = read_hash_style(r);
    size_t first = r->pending.count;
    node_map value_slots = {0};
    for (const char *opener = r->at++; has_next_item(r, opener);) {
        const sx_node *key, *value;
        read_entry(r, &key, &value);
        /* The last value for a key wins, but two lists are never the same key to eq?. */
        bool is_distinct = (style == HASH_EQ || style == HASH_EQV) && has_items(key);
        node_map_entry *entry = node_map_add(&value_slots, key);
        if (entry->number == 0 || is_distinct) {
            PUSH(r->pending, key);
            entry->number = r->pending.count;
            PUSH(r->pending, value);
        }
        r->pending.items[entry->number] = value;
    }
    sx_node *table = gather(r, SX_HASH, start, first);
    table->style = style;
    return seal(table);
}

static bool is_count(const sx_node *node) {
    return sx_is(node, SX_NUMBER) && node->style == NUMBER_FIXNUM && node->fixnum >= 0 &&
           node->fixnum <= SOURCE_SIZE_LIMIT;
}

/* A key has these parts in this order, for the structure and then for each of its ancestors. Only
 * the names, and the counts of the ancestors, cannot be left out. */
typedef enum { KEY_NAME, KEY_COUNT, KEY_AUTOMATIC, KEY_MUTABLES, KEY_INVALID } key_part;

/* Racket refuses a mutable field in source text, and an automatic field is mutable. */
static key_part key_part_of(const sx_node *part) {
    if (part->kind == SX_LIST && part->length == 2 && sx_equal(part->items[0], sx_integer(0)))
        return KEY_AUTOMATIC;
    if (part->kind == SX_VECTOR && part->length == 0)
        return KEY_MUTABLES;
    return part->kind == SX_SYMBOL ? KEY_NAME : is_count(part) ? KEY_COUNT : KEY_INVALID;
}

static bool is_well_formed_key(const sx_node *key) {
    key_part previous = KEY_NAME;
    for (size_t i = 1; i < key->length; i++) {
        key_part part = key_part_of(key->items[i]);
        if (part == KEY_NAME ? !is_count(sx_item(key, i + 1))
                             : part <= previous || part == KEY_INVALID)
            return false;
        previous = part;
    }
    return true;
}

/* The key without the parts that say nothing, or NULL if it does not fit that many fields. */
static const sx_node *shortest_key(const sx_node *key, int64_t fields) {
    if (!is_well_formed_key(key))
        return NULL;
    node_array parts = {0};
    for (size_t i = 0; i < key->length; i++) {
        const sx_node *part = key->items[i];
        fields -= is_count(part) ? part->fixnum : 0;
        if (part->kind == SX_SYMBOL || (is_count(part) && i > 1))
            PUSH(parts, part);
    }
    if (fields < 0 || (is_count(sx_item(key, 1)) && fields > 0))
        return NULL;
    return parts.count == 1 ? parts.items[0] : sx_list(parts.items, parts.count);
}

sx_node *read_prefab(reader *r) {
    const char *start = r->at;
    size_t first = r->pending.count;
    r->at += strlen("#s");
    if (class_of(r->table, *r->at) != BYTE_OPEN)
        syntax_error(r, start, "bad syntax `%s`", excerpt(r, start));
    read_bracketed(r);
    const sx_node *key = r->pending.count > first ? r->pending.items[first] : NULL;
    if (key && sx_is_form(key, NULL))
        key = shortest_key(key, (int64_t)(r->pending.count - first - 1));
    if (!sx_is_symbol(key, NULL) && !sx_is_form(key, NULL))
        syntax_error(r, start, "expected a structure's key, and the fields that it calls for");
    r->pending.items[first] = key;
    return gather(r, SX_PREFAB, start, first);
}
