/* (car p) => (cdr p), (append a b) => (cons a b). */
#include "sxmut.h"

static const sx_mutator accessor = {
    .name = "data-accessor-swap",
    .summary = "swap car with cdr",
    .example = "(car entry)",
    .survivor = "No test looks at what is taken from this pair.",
    .swaps = (const sx_swap[]){{"car", "cdr"}, {"cdr", "car"}, {0}},
};
SX_REGISTER(accessor)

static const sx_mutator construction = {
    .name = "nested-list-construction-swap",
    .summary = "turn append into cons",
    .example = "(append front back)",
    .survivor = "No test checks the shape of the list that is built here.",
    .swaps = (const sx_swap[]){{"append", "cons"}, {0}},
};
SX_REGISTER(construction)
