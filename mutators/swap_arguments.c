/* (f a b) => (f b a). */
#include "sxmut.h"

static bool applies(const sx_node *list) { return sx_length(list) >= 3; }

static void mutate(const sx_node *list, sx_sink *out) {
    sx_offer_exchanges(out, sx_items(list) + 1, sx_length(list) - 1);
}

static const sx_mutator swap_arguments = {
    .name = "swap-arguments",
    .summary = "exchange each pair of a call's arguments",
    .example = "(substring text start end)",
    .survivor =
        "The order does not matter here, or the tests only pass values for which it does not.",
    .kinds = SX_KIND(SX_LIST),
    .except_heads = "define define-values define/contract lambda λ struct class if cond when "
                    "unless match-define => == let let* let-values let*-values set! "
                    "define-syntax-rule for for* for/fold for*/fold for/list for*/list for/vector "
                    "for*/vector define/public define/private define/override",
    .applies = applies,
    .mutate = mutate,
};
SX_REGISTER(swap_arguments)
