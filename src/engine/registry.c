#include "engine/registry.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "engine/quirks.h"

static ARRAY(const sx_mutator *) registry;

const sx_mutator *find_mutator(const char *name) {
    name = without_alias(name);
    for (size_t i = 0; i < registry.count; i++)
        if (strcmp(registry.items[i]->name, name) == 0)
            return registry.items[i];
    return NULL;
}

void sx_register(const sx_mutator *mutator) {
    const char *name = mutator->name;
    if (!name || !*name || find_mutator(name) || find_set(name) ||
        !(mutator->mutate || mutator->swaps))
        abort();
    PUSH(registry, mutator);
}

sx_mutators registered_mutators(void) { return (sx_mutators){registry.items, registry.count}; }

static int by_name(const void *a, const void *b) {
    return strcmp((*(const sx_mutator *const *)a)->name, (*(const sx_mutator *const *)b)->name);
}

sx_mutators sx_mutators_all(void) {
    const sx_mutator **sorted = NEW_ARRAY(const sx_mutator *, registry.count);
    for (size_t i = 0; i < registry.count; i++)
        sorted[i] = registry.items[i];
    qsort(sorted, registry.count, sizeof *sorted, by_name);
    return (sx_mutators){sorted, registry.count};
}

const char *const *sx_mutator_names(void) {
    sx_mutators all = sx_mutators_all();
    const char **names = NEW_ARRAY(const char *, all.count + 1);
    for (size_t i = 0; i < all.count; i++)
        names[i] = all.items[i]->name;
    return names;
}

sx_mutator *sx_mutator_new(const char *name, sx_error *error) {
    const sx_mutator *registered = find_mutator(name);
    if (!registered) {
        set_error(error, SX_E_NAME, NULL, "no mutator is named `%s`; the nearest is `%s`", name,
                  nearest_name(name, sx_mutator_names()));
        return NULL;
    }
    sx_mutator *copy = NEW(sx_mutator);
    *copy = *registered;
    return copy;
}
