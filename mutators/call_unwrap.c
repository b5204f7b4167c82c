/* (abs e) => e, (sort e <) => e, (filter f e) => e: calls whose result is of their operand's type,
 * so that the mutant runs on, and only a test of the value can tell. */
#include "shapes.h"

#define OF_ONE_OPERAND                                                                             \
    "- abs flabs fxabs add1 sub1 1+ 1- sqr square sqrt floor ceiling round truncate exact-floor "  \
    "exact-ceiling exact-round exact-truncate exact->inexact inexact->exact exact inexact "        \
    "bitwise-not lognot reverse reverse! shuffle flatten string-upcase string-downcase "           \
    "string-titlecase string-foldcase string-reverse char-upcase char-downcase list-copy "         \
    "string-copy bytes-copy vector-copy hash-copy set-copy string->immutable-string "              \
    "regexp-quote negate"
#define OF_THE_FIRST                                                                               \
    "sort sort! stable-sort remove-duplicates delete-duplicates add-between substring subbytes "   \
    "string-trim string-trim-right string-trim-both string-normalize-spaces string-replace "       \
    "hash-set hash-remove hash-update set-add set-remove list-set list-update simplify-path"
#define OF_THE_SECOND "filter filter-not remove remq remv remove* remq* remv* delete list-sort"

static const sx_node *operand_of(const sx_node *call) {
    const sx_node *head = sx_item(call, 0);
    if (!is_proper(call))
        return NULL;
    if (sx_is_one_of(head, OF_THE_SECOND))
        return sx_item(call, 2);
    return sx_length(call) == 2 || sx_is_one_of(head, OF_THE_FIRST) ? sx_item(call, 1) : NULL;
}

static bool applies(const sx_node *call) { return is_expression(operand_of(call)); }

static void unwrap(const sx_node *call, sx_sink *out) {
    sx_offer(out, sx_replace(call, operand_of(call)));
}

static const sx_mutator call_unwrap = {
    .name = "call-unwrap",
    .summary = "replace a call such as abs, reverse, sort or filter by the value that it adjusts",
    .example = "(sort (filter positive? scores) <)",
    .survivor = "The tests only pass values that this call leaves as they are.",
    .heads = OF_ONE_OPERAND " " OF_THE_FIRST " " OF_THE_SECOND,
    .applies = applies,
    .mutate = unwrap,
};
SX_REGISTER(call_unwrap)
