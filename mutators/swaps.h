/* Shorthands for rows in a table of swaps. */
#ifndef MUTATORS_SWAPS_H
#define MUTATORS_SWAPS_H

/* clang-format off */
#define BOTH(a, b) {a, b}, {b, a}
/* Each comparison moves its boundary, and turns round. */
#define ORDER(type, end) \
    {type "<" end, type "<=" end}, {type "<" end, type ">" end}, \
    {type "<=" end, type "<" end}, {type "<=" end, type ">=" end}, \
    {type ">" end, type ">=" end}, {type ">" end, type "<" end}, \
    {type ">=" end, type ">" end}, {type ">=" end, type "<=" end}
/* clang-format on */

#endif
