#include "rules/arithmetic.h"

bool is_positive(const sx_node *real) {
    return compare_numbers(real, sx_integer(0)) == ORDER_GREATER;
}

bool is_negative(const sx_node *real) { return compare_numbers(real, sx_integer(0)) == ORDER_LESS; }
bool is_even(const sx_node *integer) { return sx_is_zero(modulo_of(integer, sx_integer(2))); }
bool is_odd(const sx_node *integer) { return !is_even(integer); }

const sx_node *add_one(const sx_node *number) { return sx_add(number, sx_integer(1)); }
const sx_node *subtract_one(const sx_node *number) { return sx_subtract(number, sx_integer(1)); }
const sx_node *reciprocal(const sx_node *number) { return divide_numbers(sx_integer(1), number); }

/* The result, made inexact if either operand is. */
static const sx_node *as_exact_as(const sx_node *a, const sx_node *b, const sx_node *result) {
    return sx_is_exact(a) && sx_is_exact(b) ? result : sx_inexact(result);
}

const sx_node *magnitude(const sx_node *real) {
    if (sx_is_zero(real)) /* -0.0 is not negative */
        return as_exact_as(real, real, sx_integer(0));
    return is_negative(real) ? sx_negate(real) : real;
}

static const sx_node *extreme(const sx_node *a, const sx_node *b, number_order wanted) {
    bool is_nan = compare_numbers(a, a) == ORDER_NONE;
    return as_exact_as(a, b, is_nan || compare_numbers(a, b) == wanted ? a : b);
}

const sx_node *lesser(const sx_node *a, const sx_node *b) { return extreme(a, b, ORDER_LESS); }
const sx_node *greater(const sx_node *a, const sx_node *b) { return extreme(a, b, ORDER_GREATER); }

const sx_node *floor_of(const sx_node *real) { return round_number(real, ROUND_DOWN); }
const sx_node *ceiling_of(const sx_node *real) { return round_number(real, ROUND_UP); }
const sx_node *rounded(const sx_node *real) { return round_number(real, ROUND_TO_EVEN); }

const sx_node *truncated(const sx_node *real) {
    return is_negative(real) ? ceiling_of(real) : floor_of(real);
}

const sx_node *quotient_of(const sx_node *a, const sx_node *b) {
    return sx_is_zero(b) ? NULL : truncated(divide_numbers(a, b));
}

static const sx_node *left_over(const sx_node *a, const sx_node *b,
                                const sx_node *(*to_integer)(const sx_node *)) {
    const sx_node *x = exact_number(as_exact_as(a, b, a)), *y = exact_number(as_exact_as(a, b, b));
    if (!x || !y || sx_is_zero(y))
        return NULL;
    const sx_node *left = sx_subtract(x, sx_multiply(y, to_integer(divide_numbers(x, y))));
    bool is_surely_zero = sx_equal(a, sx_integer(0)) || sx_equal(magnitude(b), sx_integer(1));
    return is_surely_zero ? left : as_exact_as(a, b, left);
}

const sx_node *remainder_of(const sx_node *a, const sx_node *b) {
    return left_over(a, b, truncated);
}

const sx_node *modulo_of(const sx_node *a, const sx_node *b) { return left_over(a, b, floor_of); }

const sx_node *power(const sx_node *base, const sx_node *exponent) {
    const sx_node *result = sx_integer(1);
    for (int64_t left = exponent->fixnum; left != 0;) {
        if (left % 2 != 0)
            result = sx_multiply(result, base);
        if ((left /= 2) != 0)
            base = sx_multiply(base, base);
    }
    return exponent->fixnum < 0 ? reciprocal(result) : result;
}
