/* From reals to integers, and from flonums to exact numbers. */
#include <math.h>

#include "datum/number_parts.h"

const sx_node *round_number(const sx_node *real, rounding how) {
    static double (*const of_flonum[])(double) = {
        [ROUND_DOWN] = floor, [ROUND_UP] = ceil, [ROUND_TO_EVEN] = nearbyint};
    if (is_flonum(real))
        return new_flonum(of_flonum[how](real->number->flonum));
    if (sx_is_integer(real))
        return real;
    mpq_t value;
    mpz_t left;
    init_rational(value, real);
    mpz_init(left);
    mpz_fdiv_qr(mpq_numref(value), left, mpq_numref(value), mpq_denref(value));
    mpz_mul_2exp(left, left, 1);
    int past_half = mpz_cmp(left, mpq_denref(value));
    bool is_nearer_above = past_half > 0 || (past_half == 0 && mpz_odd_p(mpq_numref(value)));
    if (how == ROUND_UP || (how == ROUND_TO_EVEN && is_nearer_above))
        mpz_add_ui(mpq_numref(value), mpq_numref(value), 1);
    mpz_set_ui(mpq_denref(value), 1);
    mpz_clear(left);
    return take_rational(value);
}

const sx_node *exact_number(const sx_node *number) {
    if (is_complex(number)) {
        const sx_node *real = exact_number(real_part(number));
        const sx_node *imaginary = exact_number(imaginary_part(number));
        return real && imaginary ? new_complex(real, imaginary) : NULL;
    }
    if (!is_finite(number))
        return NULL;
    mpq_t value;
    init_rational(value, number);
    return take_rational(value);
}

size_t number_bits(const sx_node *number) {
    if (is_complex(number))
        return number_bits(real_part(number)) + number_bits(imaginary_part(number));
    if (number->style == NUMBER_RATIONAL)
        return mpz_sizeinbase(mpq_numref(number->number->rational), 2) +
               mpz_sizeinbase(mpq_denref(number->number->rational), 2);
    return is_flonum(number) ? 64 : 64 - (size_t)__builtin_clrsbll(number->fixnum);
}
