#include "prune/pairs.h"

typedef struct {
    unsigned key;
    const sx_node *example;
    size_t later;    /* while counting: its members after the row at hand */
    node_map copies; /* how often each datum occurs among the later members */
} class;

struct judged_pairs {
    offer family;
    ARRAY(class) classes;
    uint16_t *class_of;
    ruling *rulings; /* one for each pair of classes */
    /* Row i holds the pairs whose first node is i. This counts the pairs from each row on. It is
     * NULL if no pair may be kept. */
    uint64_t *from_row;
    pair_cursor cursor;
};

static size_t class_for(judged_pairs *pairs, unsigned key, const sx_node *node) {
    for (size_t c = 0; c < pairs->classes.count; c++)
        if (pairs->classes.items[c].key == key)
            return c;
    PUSH(pairs->classes, (class){key, node, 0, {0}});
    return pairs->classes.count - 1;
}

static ruling ruling_of(const judged_pairs *pairs, size_t first_class, size_t second_class) {
    return pairs->rulings[first_class * pairs->classes.count + second_class];
}

static void classify(judged_pairs *pairs, pair_judge judge) {
    const sx_node *const *nodes = pairs->family.nodes;
    pairs->class_of = alloc_bytes(pairs->family.node_count * sizeof *pairs->class_of);
    for (size_t i = 0; i < pairs->family.node_count; i++)
        pairs->class_of[i] = class_for(pairs, judge.class_of(judge.context, nodes[i]), nodes[i]);
    size_t count = pairs->classes.count;
    const class *classes = pairs->classes.items;
    pairs->rulings = NEW_ARRAY(ruling, count * count);
    for (size_t i = 0; i < count * count; i++)
        pairs->rulings[i] =
            judge.judge(judge.context, classes[i / count].example, classes[i % count].example);
}

static bool has_one_reason(const judged_pairs *pairs) {
    for (size_t i = 1; i < pairs->classes.count * pairs->classes.count; i++)
        if (pairs->rulings[i].reason != pairs->rulings[0].reason)
            return false;
    return true;
}

static void count_row(judged_pairs *pairs, size_t i, uint64_t *tally) {
    const sx_node *node = pairs->family.nodes[i];
    size_t own = pairs->class_of[i];
    pairs->from_row[i] = pairs->from_row[i + 1];
    for (size_t c = 0; c < pairs->classes.count; c++) {
        const node_map_entry *equal = node_map_find(&pairs->classes.items[c].copies, node);
        size_t count = pairs->classes.items[c].later - (equal ? equal->number : 0);
        prune_reason reason = ruling_of(pairs, own, c).reason;
        tally[reason] += count;
        pairs->from_row[i] += count;
    }
    pairs->classes.items[own].later++;
    node_map_add(&pairs->classes.items[own].copies, node)->number++;
}

judged_pairs *judge_pairs(const offer *family, pair_judge judge, uint64_t *tally) {
    judged_pairs *pairs = NEW(judged_pairs);
    pairs->family = *family;
    classify(pairs, judge);
    if (has_one_reason(pairs) && pairs->rulings[0].reason != PRUNED_REDUNDANT) {
        tally[pairs->rulings[0].reason] += family->count;
        return pairs;
    }
    pairs->from_row = NEW_ARRAY(uint64_t, family->node_count + 1);
    for (size_t i = family->node_count; i-- > 0;)
        count_row(pairs, i, tally);
    return pairs;
}

ruling pair_ruling(judged_pairs *pairs, uint64_t pair) {
    pair_cursor *at = &pairs->cursor;
    if (!at->rows)
        pairs_begin(at, pairs->family.nodes, pairs->family.node_count);
    pairs_seek(at, pair);
    return ruling_of(pairs, pairs->class_of[at->i], pairs->class_of[at->k]);
}

bool neighbours_at(const judged_pairs *pairs, size_t node, uint64_t *pair, ruling *ruling) {
    if (!pairs->from_row || same_datum(pairs->family.nodes[node], pairs->family.nodes[node + 1]))
        return false;
    *pair = pairs->family.count - pairs->from_row[node];
    *ruling = ruling_of(pairs, pairs->class_of[node], pairs->class_of[node + 1]);
    return true;
}
