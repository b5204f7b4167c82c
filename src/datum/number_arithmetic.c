/* Arithmetic and comparison. The formulas and the order of their steps decide the last bit and the
 * sign of a zero, so they are Racket CS's. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "datum/number_parts.h"

typedef enum { ADD, SUBTRACT, MULTIPLY, DIVIDE } operation;

static bool are_fixnums(const sx_node *a, const sx_node *b) {
    return a->style == NUMBER_FIXNUM && b->style == NUMBER_FIXNUM;
}

/* ---- Reals ------------------------------------------------------------------------------- */

static const sx_node *combine_exactly(operation how, const sx_node *a, const sx_node *b) {
    static void (*const functions[])(mpq_ptr, mpq_srcptr, mpq_srcptr) = {
        [ADD] = mpq_add, [SUBTRACT] = mpq_sub, [MULTIPLY] = mpq_mul, [DIVIDE] = mpq_div};
    mpq_t x, y;
    init_rational(x, a);
    init_rational(y, b);
    functions[how](x, x, y);
    mpq_clear(y);
    return take_rational(x);
}

static double combine_flonums(operation how, double x, double y) {
    switch (how) {
    case ADD:
        return x + y;
    case SUBTRACT:
        return x - y;
    case MULTIPLY:
        return x * y;
    default:
        return x / y;
    }
}

/* Whether it is exact, and near or past either end of the flonums' range. */
static bool is_vast(const sx_node *real) {
    if (real->style != NUMBER_RATIONAL)
        return false;
    mpq_srcptr value = real->number->rational;
    long above = (long)mpz_sizeinbase(mpq_numref(value), 2);
    long below = sx_is_integer(real) ? 0 : (long)mpz_sizeinbase(mpq_denref(value), 2);
    return labs(above - below) >= DBL_MAX_EXP;
}

/* Beside an infinity, a NaN or a zero factor, only the sign of a vast number matters. */
static double tamed(const sx_node *real) {
    return is_vast(real) ? mpq_sgn(real->number->rational) : flonum_of(real);
}

static bool is_finite_nonzero(const sx_node *real) { return is_finite(real) && !sx_is_zero(real); }

static const sx_node *combine_reals(operation how, const sx_node *a, const sx_node *b) {
    if (!is_flonum(a) && !is_flonum(b))
        return combine_exactly(how, a, b);
    if ((is_vast(a) || is_vast(b)) && is_finite_nonzero(a) && is_finite_nonzero(b))
        return sx_inexact(combine_exactly(how, a, b));
    bool adds_zero = (how == ADD || how == SUBTRACT) && (sx_is_zero(a) || sx_is_zero(b));
    double (*convert)(const sx_node *) = adds_zero ? flonum_of : tamed;
    return new_flonum(combine_flonums(how, convert(a), convert(b)));
}

static number_order order_of_sign(int sign) {
    return sign < 0 ? ORDER_LESS : sign > 0 ? ORDER_GREATER : ORDER_EQUAL;
}

static number_order compare_reals(const sx_node *a, const sx_node *b) {
    if (are_fixnums(a, b))
        return order_of_sign((a->fixnum > b->fixnum) - (a->fixnum < b->fixnum));
    if (!is_finite(a) || !is_finite(b)) {
        double x = tamed(a), y = tamed(b);
        return isunordered(x, y) ? ORDER_NONE : order_of_sign((x > y) - (x < y));
    }
    mpq_t x, y;
    init_rational(x, a);
    init_rational(y, b);
    int sign = mpq_cmp(x, y);
    mpq_clears(x, y, NULL);
    return order_of_sign(sign);
}

/* ---- All numbers ------------------------------------------------------------------------- */

typedef const sx_node *binary_function(const sx_node *, const sx_node *);

static const sx_node *part_by_part(binary_function *function, const sx_node *a, const sx_node *b) {
    return new_complex(function(real_part(a), real_part(b)),
                       function(imaginary_part(a), imaginary_part(b)));
}

const sx_node *sx_negate(const sx_node *number) {
    if (number->style == NUMBER_FIXNUM && number->fixnum != INT64_MIN)
        return sx_integer(-number->fixnum);
    return sx_multiply(sx_integer(-1), number);
}

const sx_node *sx_add(const sx_node *a, const sx_node *b) {
    int64_t sum;
    if (are_fixnums(a, b) && !__builtin_add_overflow(a->fixnum, b->fixnum, &sum))
        return sx_integer(sum);
    if (is_complex(a) || is_complex(b))
        return part_by_part(sx_add, a, b);
    if (is_exact_zero(a) || is_exact_zero(b)) /* which keeps the sign of -0.0 */
        return is_exact_zero(a) ? b : a;
    return combine_reals(ADD, a, b);
}

const sx_node *sx_subtract(const sx_node *a, const sx_node *b) {
    int64_t difference;
    if (are_fixnums(a, b) && !__builtin_sub_overflow(a->fixnum, b->fixnum, &difference))
        return sx_integer(difference);
    if (is_complex(a) || is_complex(b))
        return part_by_part(sx_subtract, a, b);
    return is_exact_zero(a) ? sx_negate(b) : combine_reals(SUBTRACT, a, b);
}

static const sx_node *multiply_complex(const sx_node *x, const sx_node *y) {
    const sx_node *a = real_part(x), *b = imaginary_part(x);
    const sx_node *c = real_part(y), *d = imaginary_part(y);
    return new_complex(sx_subtract(sx_multiply(a, c), sx_multiply(b, d)),
                       sx_add(sx_multiply(a, d), sx_multiply(b, c)));
}

const sx_node *sx_multiply(const sx_node *a, const sx_node *b) {
    int64_t product;
    if (are_fixnums(a, b) && !__builtin_mul_overflow(a->fixnum, b->fixnum, &product))
        return sx_integer(product);
    if (is_exact_zero(a) || is_exact_zero(b)) /* even times a NaN */
        return sx_integer(0);
    return is_complex(a) || is_complex(b) ? multiply_complex(a, b) : combine_reals(MULTIPLY, a, b);
}

static const sx_node *divide_real_by_complex(const sx_node *x, const sx_node *y) {
    const sx_node *c = real_part(y), *d = imaginary_part(y);
    const sx_node *scale = divide_numbers(x, sx_add(sx_multiply(c, c), sx_multiply(d, d)));
    return new_complex(sx_multiply(c, scale), sx_negate(sx_multiply(d, scale)));
}

static const sx_node *absolute(const sx_node *real) {
    return signbit(tamed(real)) ? sx_negate(real) : real;
}

/* (a + bi) / (c + di), with both sides first multiplied by p - qi, a multiple of c - di. */
static const sx_node *divide_using(const sx_node *x, const sx_node *y, const sx_node *p,
                                   const sx_node *q) {
    const sx_node *a = real_part(x), *b = imaginary_part(x);
    const sx_node *c = real_part(y), *d = imaginary_part(y);
    const sx_node *divisor = sx_add(sx_multiply(c, p), sx_multiply(d, q));
    return new_complex(divide_numbers(sx_add(sx_multiply(a, p), sx_multiply(b, q)), divisor),
                       divide_numbers(sx_subtract(sx_multiply(b, p), sx_multiply(a, q)), divisor));
}

/* Smith's algorithm, but as in Racket it scales by the divisor's smaller part, where it can. */
static const sx_node *divide_complex(const sx_node *x, const sx_node *y) {
    const sx_node *c = real_part(y), *d = imaginary_part(y), *one = sx_integer(1);
    if (is_exact_zero(c))
        return divide_using(x, y, c, d);
    bool by_real = compare_reals(absolute(c), absolute(d)) == ORDER_LESS;
    const sx_node *ratio = by_real ? divide_numbers(d, c) : divide_numbers(c, d);
    if (is_flonum(ratio) && isinf(ratio->number->flonum))
        return divide_using(x, y, c, d);
    return by_real ? divide_using(x, y, one, ratio) : divide_using(x, y, ratio, one);
}

const sx_node *divide_numbers(const sx_node *a, const sx_node *b) {
    if (is_exact_zero(b))
        return NULL;
    if (is_exact_zero(a))
        return sx_integer(0);
    if (is_complex(b))
        return is_complex(a) ? divide_complex(a, b) : divide_real_by_complex(a, b);
    if (is_complex(a))
        return new_complex(divide_numbers(real_part(a), b), divide_numbers(imaginary_part(a), b));
    return combine_reals(DIVIDE, a, b);
}

number_order compare_numbers(const sx_node *a, const sx_node *b) {
    if (!is_complex(a) && !is_complex(b))
        return compare_reals(a, b);
    bool equal = compare_reals(real_part(a), real_part(b)) == ORDER_EQUAL &&
                 compare_reals(imaginary_part(a), imaginary_part(b)) == ORDER_EQUAL;
    return equal ? ORDER_EQUAL : ORDER_NONE;
}
