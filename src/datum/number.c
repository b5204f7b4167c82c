/* Making, inspecting and converting numbers. GMP computes in its own memory, since its allocation
 * hooks belong to the whole process; results are copied to collected memory. */
#include <float.h>
#include <math.h>
#include <mpfr.h>
#include <stdlib.h>

#include "datum/number_parts.h"

_Static_assert(sizeof(long) == sizeof(int64_t), "fixnums pass to and from GMP as longs");

/* ---- Making ------------------------------------------------------------------------------ */

static sx_node *set_number(sx_node *node, int style, const struct number *number, uint64_t hash) {
    node->kind = SX_NUMBER;
    node->style = style;
    node->number = number;
    node->fingerprint = fingerprint_item(SX_NUMBER + style, (uint32_t)(hash ^ (hash >> 32)));
    return node;
}

const sx_node *sx_integer(int64_t value) {
    sx_node *node = NEW(sx_node);
    set_fixnum(node, value);
    return node;
}

static uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

void set_flonum(sx_node *node, double value) {
    struct number *number = alloc_bytes(sizeof *number);
    number->flonum = isnan(value) ? NAN : value; /* all NaNs are eqv? */
    set_number(node, NUMBER_FLONUM, number, bits_of(number->flonum));
}

const sx_node *new_flonum(double value) {
    sx_node *node = NEW(sx_node);
    set_flonum(node, value);
    return node;
}

/* Copies an integer to collected memory, and adds it to a running hash. */
static uint32_t keep_integer(mpz_ptr kept, mpz_srcptr value, uint32_t hash) {
    size_t size = mpz_size(value) * sizeof(mp_limb_t);
    const mp_limb_t *limbs = memcpy(alloc_bytes(size), mpz_limbs_read(value), size);
    mpz_roinit_n(kept, limbs, (mp_size_t)mpz_size(value) * mpz_sgn(value));
    for (size_t i = 0; i < mpz_size(value); i++)
        hash = fingerprint_item(hash, (uint32_t)(limbs[i] ^ (limbs[i] >> 32)));
    return hash;
}

static bool is_whole(mpq_srcptr value) { return mpz_cmp_ui(mpq_denref(value), 1) == 0; }

static const sx_node *new_rational(mpq_srcptr value) {
    if (is_whole(value) && mpz_fits_slong_p(mpq_numref(value)))
        return sx_integer(mpz_get_si(mpq_numref(value)));
    struct number *number = NEW(struct number);
    uint32_t hash = keep_integer(mpq_numref(number->rational), mpq_numref(value), mpq_sgn(value));
    hash = keep_integer(mpq_denref(number->rational), mpq_denref(value), hash);
    return set_number(NEW(sx_node), NUMBER_RATIONAL, number, hash);
}

const sx_node *take_rational(mpq_t value) {
    const sx_node *node = new_rational(value);
    mpq_clear(value);
    return node;
}

static const sx_node *inexact_real(const sx_node *real) {
    return is_flonum(real) ? real : new_flonum(flonum_of(real));
}

const sx_node *new_complex(const sx_node *real, const sx_node *imaginary) {
    if (is_exact_zero(imaginary))
        return real;
    bool inexact = is_flonum(real) || is_flonum(imaginary);
    struct number *number = NEW(struct number);
    number->real = inexact ? inexact_real(real) : real;
    number->imaginary = inexact ? inexact_real(imaginary) : imaginary;
    return set_number(NEW(sx_node), NUMBER_COMPLEX, number,
                      fingerprint_item(number->real->fingerprint, number->imaginary->fingerprint));
}

/* ---- Inspecting -------------------------------------------------------------------------- */

const sx_node *real_part(const sx_node *number) {
    return is_complex(number) ? number->number->real : number;
}

const sx_node *imaginary_part(const sx_node *number) {
    return is_complex(number) ? number->number->imaginary : sx_integer(0);
}

bool is_finite(const sx_node *real) { return !is_flonum(real) || isfinite(real->number->flonum); }

bool sx_is_real(const sx_node *node) { return sx_is(node, SX_NUMBER) && !is_complex(node); }

bool sx_is_exact(const sx_node *node) {
    return sx_is(node, SX_NUMBER) && !is_flonum(real_part(node));
}

bool sx_is_integer(const sx_node *node) {
    if (!sx_is_real(node))
        return false;
    if (is_flonum(node))
        return is_finite(node) && node->number->flonum == floor(node->number->flonum);
    return node->style == NUMBER_FIXNUM || is_whole(node->number->rational);
}

static bool real_is_zero(const sx_node *real) {
    return is_flonum(real) ? real->number->flonum == 0 : is_exact_zero(real);
}

bool sx_is_zero(const sx_node *node) {
    return sx_is(node, SX_NUMBER) && real_is_zero(real_part(node)) &&
           (!is_complex(node) || real_is_zero(imaginary_part(node)));
}

size_t number_size(const sx_node *number) {
    if (is_complex(number))
        return number_size(real_part(number)) + number_size(imaginary_part(number));
    if (number->style != NUMBER_RATIONAL)
        return 0;
    mpq_srcptr value = number->number->rational;
    return (mpz_sizeinbase(mpq_numref(value), 2) + mpz_sizeinbase(mpq_denref(value), 2)) / 8;
}

bool numbers_eqv(const sx_node *a, const sx_node *b) {
    if (a->style != b->style)
        return false;
    switch (a->style) {
    case NUMBER_FIXNUM:
        return a->fixnum == b->fixnum;
    case NUMBER_RATIONAL:
        return mpq_equal(a->number->rational, b->number->rational);
    case NUMBER_FLONUM:
        return bits_of(a->number->flonum) == bits_of(b->number->flonum);
    default:
        return numbers_eqv(real_part(a), real_part(b)) &&
               numbers_eqv(imaginary_part(a), imaginary_part(b));
    }
}

/* ---- Converting -------------------------------------------------------------------------- */

void init_rational(mpq_t value, const sx_node *real) {
    mpq_init(value);
    if (real->style == NUMBER_FIXNUM)
        mpq_set_si(value, real->fixnum, 1);
    else if (is_flonum(real))
        mpq_set_d(value, real->number->flonum);
    else
        mpq_set(value, real->number->rational);
}

/* A subnormal has fewer bits, so rounding to 53 first could round twice. Rounding to a wider odd
 * value cannot, and leaves MPFR's exponent range alone. */
static double nearest_flonum(mpq_srcptr value) {
    enum { WIDE = 64 };
    MPFR_DECL_INIT(wide, WIDE);
    if (mpfr_set_q(wide, value, MPFR_RNDZ) != 0 && mpfr_min_prec(wide) < WIDE)
        (mpq_sgn(value) > 0 ? mpfr_nextabove : mpfr_nextbelow)(wide);
    return mpfr_get_d(wide, MPFR_RNDN);
}

double flonum_of(const sx_node *real) {
    if (real->style == NUMBER_FIXNUM)
        return (double)real->fixnum;
    return is_flonum(real) ? real->number->flonum : nearest_flonum(real->number->rational);
}

const sx_node *sx_inexact(const sx_node *number) {
    if (is_complex(number))
        return new_complex(real_part(number), inexact_real(imaginary_part(number)));
    return inexact_real(number);
}

void scale_rational(mpq_t value, int radix, int64_t exponent) {
    if (mpq_sgn(value) != 0) {
        mpz_t power;
        mpz_init(power);
        mpz_ui_pow_ui(power, radix, labs(exponent));
        mpz_ptr scaled = exponent < 0 ? mpq_denref(value) : mpq_numref(value);
        mpz_mul(scaled, scaled, power);
        mpz_clear(power);
    }
    mpq_canonicalize(value);
}

double take_scaled_flonum(mpq_t value, int radix, int64_t exponent) {
    enum { BEYOND_FLONUMS = 1100 }; /* as a power of two, either way */
    double magnitude = (double)mpz_sizeinbase(mpq_numref(value), 2) -
                       (double)mpz_sizeinbase(mpq_denref(value), 2) +
                       (double)exponent * log2(radix);
    double flonum = magnitude > 0 && mpq_sgn(value) != 0 ? INFINITY : 0;
    if (fabs(magnitude) < BEYOND_FLONUMS) {
        scale_rational(value, radix, exponent);
        flonum = nearest_flonum(value);
    }
    mpq_clear(value);
    return flonum;
}

double decimal_flonum(uint64_t digits, int64_t exponent) {
    static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                          1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                          1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    /* With both operands exact, the one operation rounds correctly. */
    if (digits >> DBL_MANT_DIG == 0 && (size_t)labs(exponent) < COUNT_OF(exact_powers))
        return exponent < 0 ? (double)digits / exact_powers[-exponent]
                            : (double)digits * exact_powers[exponent];
    mpq_t value;
    mpq_init(value);
    mpq_set_ui(value, digits, 1);
    return take_scaled_flonum(value, 10, exponent);
}
