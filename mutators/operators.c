/* (+ a b) => (- a b), (and a b) => (or a b), (< a b) => (<= a b). */
#include "sxmut.h"

static const sx_mutator arithmetic = {
    .name = "arithmetic-op-swap",
    .summary = "swap + with -, and add1 with sub1; turn *, quotient and modulo into /",
    .example = "(+ base (* rate hours))",
    .survivor = "No test checks this result, or each uses values such as 0 and 1 for which both "
                "operators agree.",
    .swaps = (const sx_swap[]){{"+", "-"},
                               {"-", "+"},
                               {"*", "/"},
                               {"quotient", "/"},
                               {"modulo", "/"},
                               {"add1", "sub1"},
                               {"sub1", "add1"},
                               {0}},
};
SX_REGISTER(arithmetic)

static const sx_mutator boolean = {
    .name = "boolean-op-swap",
    .summary = "swap and with or",
    .example = "(and adult? member?)",
    .survivor = "No test makes one operand true and another false.",
    .swaps = (const sx_swap[]){{"and", "or"}, {"or", "and"}, {0}},
};
SX_REGISTER(boolean)

static const sx_swap comparisons[] = {
    {"<", "<="}, {"<", ">"},  {"<=", "<"}, {"<=", "="}, {">", ">="}, {">", "<"},
    {">=", ">"}, {">=", "="}, {"=", "<="}, {"=", ">="}, {0},
};

static const sx_mutator comparison = {
    .name = "comparison-op-swap",
    .summary = "replace a numeric comparison by each of its two neighbours",
    .example = "(< age 18)",
    .survivor = "No test sits exactly on this boundary, or none falls on one side of it.",
    .swaps = comparisons,
};
SX_REGISTER(comparison)
