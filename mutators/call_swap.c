/* (min a b) => (max a b), (string<? a b) => (string<=? a b). Like the operator swaps it goes by the
 * name alone, and so also reaches (apply min xs). */
#include "sxmut.h"

/* clang-format off */
#define BOTH(a, b) {a, b}, {b, a}
/* Each comparison moves its boundary, and turns round. */
#define ORDER(type, end) \
    {type "<" end, type "<=" end}, {type "<" end, type ">" end}, \
    {type "<=" end, type "<" end}, {type "<=" end, type ">=" end}, \
    {type ">" end, type ">=" end}, {type ">" end, type "<" end}, \
    {type ">=" end, type ">" end}, {type ">=" end, type "<=" end}
/* clang-format on */

static const sx_swap neighbours[] = {
    BOTH("min", "max"),
    BOTH("flmin", "flmax"),
    BOTH("fxmin", "fxmax"),
    BOTH("argmin", "argmax"),
    BOTH("floor", "ceiling"),
    BOTH("exact-floor", "exact-ceiling"),
    BOTH("round", "truncate"),
    BOTH("exact-round", "exact-truncate"),
    BOTH("sin", "cos"),
    BOTH("numerator", "denominator"),
    BOTH("gcd", "lcm"),
    BOTH("real-part", "imag-part"),
    BOTH("even?", "odd?"),
    BOTH("positive?", "negative?"),
    BOTH("exact?", "inexact?"),
    BOTH("first", "last"),
    BOTH("take", "drop"),
    BOTH("take-right", "drop-right"),
    BOTH("takef", "dropf"),
    BOTH("take-while", "drop-while"),
    BOTH("list-head", "list-tail"),
    BOTH("cadr", "cddr"),
    BOTH("caar", "cdar"),
    BOTH("mcar", "mcdr"),
    BOTH("set-car!", "set-cdr!"),
    BOTH("set-mcar!", "set-mcdr!"),
    BOTH("andmap", "ormap"),
    BOTH("any", "every"),
    BOTH("for-all", "exists"),
    BOTH("for/and", "for/or"),
    BOTH("for*/and", "for*/or"),
    BOTH("for/first", "for/last"),
    BOTH("for*/first", "for*/last"),
    BOTH("for/sum", "for/product"),
    BOTH("foldl", "foldr"),
    BOTH("fold-left", "fold-right"),
    BOTH("filter", "filter-not"),
    BOTH("null?", "pair?"),
    BOTH("empty?", "cons?"),
    BOTH("hash-keys", "hash-values"),
    BOTH("in-hash-keys", "in-hash-values"),
    BOTH("set-add", "set-remove"),
    BOTH("set-add!", "set-remove!"),
    BOTH("set-union", "set-intersect"),
    BOTH("subset?", "proper-subset?"),
    BOTH("bitwise-and", "bitwise-ior"),
    BOTH("logand", "logior"),
    BOTH("fxand", "fxior"),
    BOTH("fxlshift", "fxrshift"),
    BOTH("fx+", "fx-"),
    BOTH("fl+", "fl-"),
    BOTH("fl*", "fl/"),
    BOTH("string-upcase", "string-downcase"),
    BOTH("char-upcase", "char-downcase"),
    BOTH("char-upper-case?", "char-lower-case?"),
    BOTH("char-alphabetic?", "char-numeric?"),
    BOTH("string-prefix?", "string-suffix?"),
    BOTH("string=?", "string-ci=?"),
    BOTH("char=?", "char-ci=?"),
    ORDER("string", "?"),
    ORDER("string-ci", "?"),
    ORDER("char", "?"),
    ORDER("char-ci", "?"),
    ORDER("fx", ""),
    ORDER("fl", ""),
    {"/", "*"},
    {"remainder", "quotient"},
    {"zero?", "positive?"},
    {"second", "first"},
    {"third", "second"},
    {"bitwise-xor", "bitwise-ior"},
    {"logxor", "logior"},
    {"fxxor", "fxior"},
    {"set-subtract", "set-intersect"},
    {"string-contains?", "string-prefix?"},
    {"regexp-replace*", "regexp-replace"},
    {0},
};

static const sx_mutator call_swap = {
    .name = "call-swap",
    .summary = "replace a library function by a near neighbour",
    .example = "(max 0 (floor (/ total count)))",
    .survivor = "The tests only use values on which both functions agree.",
    .swaps = neighbours,
};
SX_REGISTER(call_swap)
