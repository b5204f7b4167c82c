/* Habits of Racket's `mutate` library that sxmut keeps, so that its users keep their numbers. They
 * belong to particular mutators, and are no part of the contract. */
#ifndef ENGINE_QUIRKS_H
#define ENGINE_QUIRKS_H

#include "base/text.h"

#define CONDITION_MUTATORS "negate-conditionals force-conditionals"
#define ID_MUTATORS "top-level-id-swap method-id-swap field-id-swap"

/* With it in the list, the walk passes over a test that is no proper list. */
static inline bool hides_atomic_tests(const sx_mutator *mutator) {
    return text_is_one_of(text_of(mutator->name), CONDITION_MUTATORS);
}

/* Applied alone to one expression, its counter runs on past the chosen mutant. */
static inline bool counts_past_choice(const sx_mutator *mutator) {
    return text_is_one_of(text_of(mutator->name),
                          CONDITION_MUTATORS " delete-begin-result-expr " ID_MUTATORS);
}

/* The library calls an id swap by its constructor, as in make-field-id-swap-mutator. */
static inline const char *without_alias(const char *name) {
    const char *names = ID_MUTATORS;
    for (sx_text word; text_starts_with(text_of(name), "make-") && next_word(&names, &word);)
        if (strcmp(name, format("make-%s-mutator", string_of(word))) == 0)
            return string_of(word);
    return name;
}

#endif
