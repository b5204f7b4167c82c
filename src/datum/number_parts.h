/* How numbers are held. For the number*.c files alone. */
#ifndef DATUM_NUMBER_PARTS_H
#define DATUM_NUMBER_PARTS_H

#include <gmp.h>

#include "datum/number.h"

/* Each value has one style: a rational is any exact real that is no fixnum. */
enum { NUMBER_RATIONAL = NUMBER_FIXNUM + 1, NUMBER_FLONUM, NUMBER_COMPLEX };

struct number {
    union {
        double flonum;
        mpq_t rational; /* read-only, with its limbs in collected memory */
        struct {        /* both flonums, or both exact with an imaginary part other than 0 */
            const sx_node *real, *imaginary;
        };
    };
};

static inline bool is_flonum(const sx_node *number) { return number->style == NUMBER_FLONUM; }
static inline bool is_complex(const sx_node *number) { return number->style == NUMBER_COMPLEX; }

static inline bool is_exact_zero(const sx_node *number) {
    return number->style == NUMBER_FIXNUM && number->fixnum == 0;
}

void set_flonum(sx_node *node, double value);
const sx_node *new_flonum(double value);

/* Takes a value in lowest terms, and clears it. */
const sx_node *take_rational(mpq_t value);

/* Racket's make-rectangular. */
const sx_node *new_complex(const sx_node *real, const sx_node *imaginary);

const sx_node *real_part(const sx_node *number);
const sx_node *imaginary_part(const sx_node *number);

/* Initialises `value` to that of a finite real. */
void init_rational(mpq_t value, const sx_node *real);

/* Whether a real is neither an infinity nor a NaN. */
bool is_finite(const sx_node *real);

/* The nearest flonum to a real. */
double flonum_of(const sx_node *real);

/* Multiplies by radix^exponent, in lowest terms. */
void scale_rational(mpq_t value, int radix, int64_t exponent);

/* The nearest flonum to value * radix^exponent, quickly for any exponent. Clears the value, which
 * is not negative. */
double take_scaled_flonum(mpq_t value, int radix, int64_t exponent);

/* The nearest flonum to digits * 10^exponent. */
double decimal_flonum(uint64_t digits, int64_t exponent);

/* read_number, with no short cuts. */
number_status read_any_number(sx_text token, number_syntax syntax, sx_node *node,
                              const char **problem);

static inline char lower(char byte) { return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte; }

#endif
