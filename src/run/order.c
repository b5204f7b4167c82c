#include "run/order.h"

#include <stdlib.h>

typedef struct {
    uint64_t id;
    size_t place;
} placed_id;

static int by_id(const void *a, const void *b) {
    uint64_t first = ((const placed_id *)a)->id, second = ((const placed_id *)b)->id;
    return (first > second) - (first < second);
}

const size_t *testing_order(mutant_list mutants) {
    ARRAY(placed_id) ids = {0};
    for (size_t i = 0; i < mutants.count; i++)
        PUSH(ids, (placed_id){mutants.items[i].result->record.id, i});
    SORT(ids, by_id);
    size_t *order = NEW_ARRAY(size_t, ids.count);
    for (size_t i = 0; i < ids.count; i++)
        order[i] = ids.items[i].place;
    return order;
}
