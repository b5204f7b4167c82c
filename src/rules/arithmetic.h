/* Racket's functions on numbers, beyond those that the built-in mutators need. Each gives NULL
 * where Racket raises an error. */
#ifndef RULES_ARITHMETIC_H
#define RULES_ARITHMETIC_H

#include "datum/number.h"

bool is_positive(const sx_node *real);
bool is_negative(const sx_node *real);
bool is_even(const sx_node *integer);
bool is_odd(const sx_node *integer);

const sx_node *add_one(const sx_node *number);
const sx_node *subtract_one(const sx_node *number);
const sx_node *reciprocal(const sx_node *number);
const sx_node *magnitude(const sx_node *real);
const sx_node *lesser(const sx_node *a, const sx_node *b);
const sx_node *greater(const sx_node *a, const sx_node *b);

const sx_node *floor_of(const sx_node *real);
const sx_node *ceiling_of(const sx_node *real);
const sx_node *truncated(const sx_node *real);
const sx_node *rounded(const sx_node *real);

const sx_node *quotient_of(const sx_node *a, const sx_node *b);
const sx_node *remainder_of(const sx_node *a, const sx_node *b);
const sx_node *modulo_of(const sx_node *a, const sx_node *b);

/* Only for an exact base and a fixnum, as flonums' powers differ from machine to machine. */
const sx_node *power(const sx_node *base, const sx_node *exponent);

#endif
