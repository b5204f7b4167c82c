/* Racket's numbers: their syntax, printing and arithmetic (the rest of which is in sxmut.h).
 * Results are Racket CS's, bit for bit. This module owns the dependencies on GMP and MPFR. */
#ifndef DATUM_NUMBER_H
#define DATUM_NUMBER_H

#include "datum/node.h"

/* An exact integer that fits in an int64_t is always a fixnum. */
static inline void set_fixnum(sx_node *node, int64_t value) {
    node->kind = SX_NUMBER;
    node->style = NUMBER_FIXNUM;
    node->fixnum = value;
    node->fingerprint = fingerprint_item(SX_NUMBER, (uint32_t)(value ^ (value >> 32)));
}

typedef struct {
    sx_dialect dialect;
    bool exact_decimals; /* as in the teaching languages: 1.5 is 3/2, and #i1.5 a flonum */
} number_syntax;

typedef enum {
    NUMBER_OK,
    NUMBER_NONE,      /* no number: a symbol or, after a prefix such as #x, an error */
    NUMBER_EXTFLONUM, /* such as 1t2, which keeps its spelling */
    NUMBER_INVALID,   /* the shape of a number but no value, such as 1/0 */
    NUMBER_TOO_LARGE  /* past the limit, such as #e1e999999999 */
} number_status;

/* Reads a whole token, with any #x or #e prefixes. On NUMBER_OK it fills the node's kind, style,
 * value and fingerprint. On NUMBER_INVALID and NUMBER_TOO_LARGE, `problem` says why. */
number_status read_number(sx_text token, number_syntax syntax, sx_node *node, const char **problem);

/* Writes the number so that read_number gives it back. */
void put_number(buffer *out, const sx_node *number, number_syntax syntax);

/* The bytes that its exact digits take up. */
size_t number_size(const sx_node *number);

bool numbers_eqv(const sx_node *a, const sx_node *b);

/* Racket's /, or NULL where that raises an error. */
const sx_node *divide_numbers(const sx_node *a, const sx_node *b);

typedef enum { ROUND_DOWN, ROUND_UP, ROUND_TO_EVEN } rounding;
const sx_node *round_number(const sx_node *real, rounding how);

/* Racket's inexact->exact, or NULL for an infinity or a NaN. */
const sx_node *exact_number(const sx_node *number);

/* Roughly the room that it takes. */
size_t number_bits(const sx_node *number);

typedef enum { ORDER_LESS, ORDER_EQUAL, ORDER_GREATER, ORDER_NONE } number_order;

/* As Racket's <, = and >. A NaN, or a complex number that is not = to the other, has no order. */
number_order compare_numbers(const sx_node *a, const sx_node *b);

#endif
