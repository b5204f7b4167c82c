/* (in-range a b) => (in-range a (add1 b)), (in-range a (sub1 b)).
 *
 *     cc -shared -fPIC $(pkg-config --cflags sxmut) plugin.c -o plugin.so
 *     sxmut list --plugin plugin.so -m range-end main.rkt
 */
#include <sxmut.h>

static bool has_end(const sx_node *call) { return sx_length(call) >= 2; }

static void move_end(const sx_node *call, sx_sink *out) {
    const sx_node *end = sx_item(call, sx_length(call) == 2 ? 1 : 2);
    sx_offer(out, sx_wrap(end, sx_symbol("add1")));
    sx_offer(out, sx_wrap(end, sx_symbol("sub1")));
}

static const sx_mutator range_end = {
    .name = "range-end",
    .summary = "move the end of a range by one",
    .example = "(in-range 1 n)",
    .survivor = "No test depends on the last element of this range.",
    .heads = "in-range range",
    .applies = has_end,
    .mutate = move_end,
};

void sx_plugin(void) { sx_register(&range_end); }
