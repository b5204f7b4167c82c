/* (1+ n) => (1- n), (fx<? a b) => (fx<=? a b), (div a b) => (mod a b), (ash n k) => (ash n (- k)):
 * the arithmetic that the swaps of the first round do not name. */
#include "shapes.h"
#include "swaps.h"

static const sx_mutator increment_swap = {
    .name = "increment-swap",
    .summary = "swap 1+ with 1-",
    .example = "(loop (1+ count))",
    .survivor = "No test checks this count.",
    .swaps = (const sx_swap[]){BOTH("1+", "1-"), {"-1+", "1+"}, BOTH("fx1+", "fx1-"), {0}},
    .round = IDIOMS_ROUND,
};
SX_REGISTER(increment_swap)

/* clang-format off */
#define FAMILY(type) \
    ORDER(type, "?"), \
    {type "=", type "<="}, {type "=", type ">="}, {type "=?", type "<=?"}, {type "=?", type ">=?"}, \
    {type "zero?", type "positive?"}, BOTH(type "positive?", type "negative?"), \
    BOTH(type "even?", type "odd?"), BOTH(type "div", type "mod")
/* clang-format on */

static const sx_swap specialised[] = {
    FAMILY("fx"),
    {"fx*", "fx+"},
    BOTH("fxquotient", "fxremainder"),
    {"fxmodulo", "fxquotient"},
    BOTH("fxlogand", "fxlogor"),
    {"fxlogxor", "fxlogor"},
    BOTH("fxsll", "fxsra"),
    {"fxsrl", "fxsll"},
    BOTH("fxarithmetic-shift-left", "fxarithmetic-shift-right"),
    FAMILY("fl"),
    BOTH("flfloor", "flceiling"),
    BOTH("flround", "fltruncate"),
    BOTH("flsin", "flcos"),
    {0},
};

static const sx_mutator fixnum_flonum_swap = {
    .name = "fixnum-flonum-swap",
    .summary = "replace an fx or fl operator by a near neighbour",
    .example = "(fx=? (fxmod year 4) 0)",
    .survivor = "The tests only use values on which both operators agree.",
    .swaps = specialised,
    .round = IDIOMS_ROUND,
};
SX_REGISTER(fixnum_flonum_swap)

static const sx_swap on_integers[] = {
    BOTH("div", "mod"),
    BOTH("div0", "mod0"),
    BOTH("floor-quotient", "floor-remainder"),
    BOTH("truncate-quotient", "truncate-remainder"),
    BOTH("euclidean-quotient", "euclidean-remainder"),
    BOTH("floor/", "truncate/"),
    {"bitwise-ior", "bitwise-xor"},
    {"logior", "logxor"},
    {"logor", "logand"},
    BOTH("bitwise-arithmetic-shift-left", "bitwise-arithmetic-shift-right"),
    {0},
};

static const sx_mutator division_bitwise_swap = {
    .name = "division-bitwise-swap",
    .summary = "swap a quotient with its remainder, and a bitwise operator with its neighbour",
    .example = "(bitwise-ior (div n 8) flags)",
    .survivor = "The tests only use values on which both operators agree.",
    .swaps = on_integers,
    .round = IDIOMS_ROUND,
};
SX_REGISTER(division_bitwise_swap)

/* A constant's sign is changed by replace-constants/similar. */
static bool shifts_by_variable(const sx_node *call) {
    return is_call_with(call, 2) && !sx_is(last_item(call), SX_NUMBER);
}

static void reverse_shift(const sx_node *call, sx_sink *out) {
    sx_offer(out, sx_wrap(last_item(call), sx_symbol("-")));
}

static const sx_mutator shift_reversal = {
    .name = "shift-reversal",
    .summary = "make ash and arithmetic-shift shift the other way",
    .example = "(arithmetic-shift 1 width)",
    .survivor = "The tests only shift by 0, or only shift a 0.",
    .heads = "ash arithmetic-shift bitwise-arithmetic-shift fxarithmetic-shift",
    .applies = shifts_by_variable,
    .mutate = reverse_shift,
    .round = IDIOMS_ROUND,
};
SX_REGISTER(shift_reversal)
