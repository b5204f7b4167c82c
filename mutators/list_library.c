/* (fold f s l) => (fold-right f s l), (reverse l) => (reverse! l), (sort < l) => l: the list
 * procedures of SRFI 1, R6RS and Chez Scheme. */
#include "shapes.h"
#include "swaps.h"

/* Of `remove` and `remp`, pruning keeps the one that the file's libraries have. */
static const sx_swap neighbours[] = {
    BOTH("fold", "fold-right"),
    BOTH("reduce", "reduce-right"),
    BOTH("pair-fold", "pair-fold-right"),
    BOTH("vector-fold", "vector-fold-right"),
    BOTH("string-fold", "string-fold-right"),
    BOTH("filter", "remove"),
    BOTH("filter", "remp"),
    BOTH("filter!", "remove!"),
    BOTH("span", "break"),
    BOTH("find", "find-tail"),
    BOTH("lset-union", "lset-intersection"),
    {"lset-difference", "lset-intersection"},
    {"lset-xor", "lset-union"},
    {"filter-map", "map"},
    {"append-map", "map"},
    {0},
};

static const sx_mutator fold_filter_swap = {
    .name = "fold-filter-swap",
    .summary = "turn a fold round, or make a filter keep what it dropped",
    .example = "(fold cons '() (remove zero? counts))",
    .survivor = "The tests only use lists on which both procedures agree, such as short ones.",
    .swaps = neighbours,
    .round = IDIOMS_ROUND,
};
SX_REGISTER(fold_filter_swap)

/* clang-format off */
#define VARIANTS(name) BOTH(name, name "!")
/* clang-format on */

static const sx_swap variants[] = {
    VARIANTS("append"),       VARIANTS("reverse"), VARIANTS("append-reverse"),
    VARIANTS("concatenate"),  VARIANTS("filter"),  VARIANTS("remove"),
    VARIANTS("partition"),    VARIANTS("delete"),  VARIANTS("delete-duplicates"),
    VARIANTS("alist-delete"), VARIANTS("take"),    VARIANTS("drop-right"),
    VARIANTS("split-at"),     VARIANTS("sort"),    {0},
};

static const sx_mutator destructive_variant_swap = {
    .name = "destructive-variant-swap",
    .summary = "swap a list procedure with its variant that may change its operand",
    .example = "(append defaults options)",
    .survivor = "No test looks at the operand again after this call.",
    .swaps = variants,
    .round = IDIOMS_ROUND,
};
SX_REGISTER(destructive_variant_swap)

static bool has_two_operands(const sx_node *call) { return is_call_with(call, 2); }

static void unwrap_sort(const sx_node *call, sx_sink *out) {
    sx_offer(out, sx_replace(call, last_item(call)));
}

static const sx_mutator sort_unwrap = {
    .name = "sort-unwrap",
    .summary = "replace a sort that takes its predicate first, as Chez Scheme's does, by its list",
    .example = "(sort < scores)",
    .survivor = "The tests only pass lists that are sorted already.",
    .heads = "sort sort! vector-sort",
    .applies = has_two_operands,
    .mutate = unwrap_sort,
    .round = IDIOMS_ROUND,
};
SX_REGISTER(sort_unwrap)
