/* (equal? a b) => (eqv? a b), (assq k l) => (assoc k l): a test of sameness that tells more things
 * apart, or fewer. Nothing becomes eq?, whose result on numbers and characters is unspecified. */
#include "shapes.h"

static const sx_mutator equality_swap = {
    .name = "equality-swap",
    .summary = "replace equal? by eqv?, and eq? or eqv? by equal?",
    .example = "(equal? name other)",
    .survivor = "No test compares two strings, lists or other values that are equal but not the "
                "same object.",
    .swaps = (const sx_swap[]){{"equal?", "eqv?"}, {"eqv?", "equal?"}, {"eq?", "equal?"}, {0}},
    .round = IDIOMS_ROUND,
};
SX_REGISTER(equality_swap)

static const sx_swap searches[] = {
    {"assoc", "assv"},
    {"assv", "assoc"},
    {"assq", "assoc"},
    {"member", "memv"},
    {"memv", "member"},
    {"memq", "member"},
    {"assoc-ref", "assv-ref"},
    {"assv-ref", "assoc-ref"},
    {"assq-ref", "assoc-ref"},
    {"delete", "delv"},
    {"delv", "delete"},
    {"delq", "delete"},
    {0},
};

static const sx_mutator membership_swap = {
    .name = "membership-swap",
    .summary = "make assq, memq and their kin compare in another way",
    .example = "(assoc name phone-book)",
    .survivor = "No test looks for a key that is equal to one in the list but not the same object.",
    .swaps = searches,
    .round = IDIOMS_ROUND,
};
SX_REGISTER(membership_swap)
