/* Numbers as Racket's `write` prints them, which Guile and Chez Scheme read too. */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>

#include "datum/number_parts.h"

typedef struct {
    uint64_t digits;
    int exponent; /* of the last digit */
} decimal;

/* One digit more than any flonum needs. */
enum { LEADING_DIGITS = DBL_DECIMAL_DIG + 1 };

static decimal leading_digits(double value) {
    MPFR_DECL_INIT(exact, DBL_MANT_DIG);
    mpfr_set_d(exact, value, MPFR_RNDN);
    char digits[LEADING_DIGITS + 2];
    mpfr_exp_t point;
    mpfr_get_str(digits, &point, 10, LEADING_DIGITS, exact, MPFR_RNDZ);
    return (decimal){strtoull(digits, NULL, 10), (int)point - LEADING_DIGITS};
}

static decimal without_trailing_zeros(decimal number) {
    for (; number.digits % 10 == 0; number.digits /= 10)
        number.exponent++;
    return number;
}

/* The fewest digits that read as this positive flonum; of two such, the nearer. */
static decimal shortest_decimal(double value) {
    decimal leading = leading_digits(value);
    /* Up to DBL_DIG digits survive a normal flonum, so fewer show up as trailing zeros. */
    for (int dropped = LEADING_DIGITS - (isnormal(value) ? DBL_DIG : 1);; dropped--) {
        uint64_t unit = (uint64_t)decimal_flonum(1, dropped), below = leading.digits / unit;
        bool round_up = leading.digits % unit >= unit / 2;
        decimal candidates[] = {{below + round_up, leading.exponent + dropped},
                                {below + !round_up, leading.exponent + dropped}};
        for (size_t i = 0; i < COUNT_OF(candidates); i++)
            if (decimal_flonum(candidates[i].digits, candidates[i].exponent) == value)
                return without_trailing_zeros(candidates[i]);
    }
}

/* `point` is the number of digits before the decimal point, were it written out in full. */
static bool wants_exponent(int point, int count) {
    return point < -3 || (point > 14 && point - count > 3);
}

static void put_decimal(buffer *out, decimal number) {
    static const char zeros[] = "000000000000000000000";
    char digits[LEADING_DIGITS + 3];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number.digits);
    int point = count + number.exponent;
    if (wants_exponent(point, count))
        put_format(out, "%c%s%se%s%d", digits[0], count > 1 ? "." : "", digits + 1,
                   point > 0 ? "+" : "", point - 1);
    else if (point <= 0)
        put_format(out, "0.%.*s%s", -point, zeros, digits);
    else if (point < count)
        put_format(out, "%.*s.%s", point, digits, digits + point);
    else
        put_format(out, "%s%.*s.0", digits, point - count, zeros);
}

static void put_flonum_magnitude(buffer *out, double value) {
    if (!isfinite(value))
        put_string(out, isnan(value) ? "nan.0" : "inf.0");
    else if (value == 0)
        put_string(out, "0.0");
    else
        put_decimal(out, shortest_decimal(fabs(value)));
}

static void put_rational(buffer *out, mpq_srcptr value) {
    size_t digits = mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10);
    out->length += strlen(mpq_get_str(buffer_room(out, digits + sizeof "-/"), 10, value));
}

/* `plus` goes before a real that needs no sign. */
static void put_real(buffer *out, const sx_node *real, const char *plus) {
    if (real->style == NUMBER_FIXNUM) {
        put_string(out, real->fixnum < 0 ? "-" : plus);
        put_unsigned(out, real->fixnum < 0 ? -(uint64_t)real->fixnum : (uint64_t)real->fixnum);
    } else if (is_flonum(real)) {
        put_string(out, signbit(real->number->flonum) ? "-" : is_finite(real) ? plus : "+");
        put_flonum_magnitude(out, real->number->flonum);
    } else {
        put_string(out, mpq_sgn(real->number->rational) < 0 ? "" : plus);
        put_rational(out, real->number->rational);
    }
}

void put_number(buffer *out, const sx_node *number, number_syntax syntax) {
    if (syntax.exact_decimals && !sx_is_exact(number))
        put_string(out, "#i");
    put_real(out, real_part(number), "");
    if (is_complex(number)) {
        put_real(out, imaginary_part(number), "+");
        put_byte(out, 'i');
    }
}
