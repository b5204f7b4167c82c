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

const char *name_problem(const char *name) {
    bool fits_in_list = name && *name && *name != '-';
    for (const char *at = name; fits_in_list && *at; at++)
        fits_in_list = (uint8_t)*at > ' ' && *at != ',';
    if (!fits_in_list)
        return "a mutator needs a name with no blank or comma in it, and no `-` at its start";
    if (find_mutator(name) || find_set(name))
        return format("there is already a %s named `%s`", find_set(name) ? "set" : "mutator", name);
    return NULL;
}

static void (*refusal_handler)(const char *problem);

void on_bad_registration(void (*handler)(const char *problem)) { refusal_handler = handler; }

void sx_register(const sx_mutator *mutator) {
    const char *problem = name_problem(mutator->name);
    if (!problem && !mutator->mutate && !mutator->swaps)
        problem = format("`%s` has neither `mutate` nor `swaps`", mutator->name);
    if (problem && refusal_handler)
        refusal_handler(problem);
    if (problem)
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
