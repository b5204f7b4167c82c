/* Reading numbers. A token's shape is settled before any value is computed, so `1/0x` is a symbol
 * and not a division by zero.
 *
 *   number  = prefix* (real | real @ real | real? signed-real i | real? sign i)
 *   real    = sign? (run | run / run | run . run? | . run) exponent? width?
 *           | sign (inf | nan) . (0|f|t)
 *   run     = digit+ #*
 */
#include <inttypes.h>
#include <math.h>

#include "datum/number_parts.h"

#define EXACT_EXPONENT_LIMIT 100000
#define SPELLED(macro) SPELLED_AS_IS(macro)
#define SPELLED_AS_IS(text) #text

typedef struct {
    const char *at, *end;
    number_syntax syntax;
    int radix;
    char exactness; /* 'e', 'i' or none */
    number_status status;
    const char *problem;
} scanner;

typedef struct {
    sx_text digits;
    size_t placeholders; /* each # is a digit 0 that makes the number inexact */
} digit_run;

/* A real number as it is written. */
typedef struct {
    char sign, marker; /* the exponent's marker; either may be none */
    bool has_point, has_slash, has_width;
    digit_run whole, fraction, denominator;
    int64_t exponent;
    double special; /* an infinity or a NaN; otherwise 0 */
} numeral;

/* ---- Shape ------------------------------------------------------------------------------- */

static char peek(const scanner *in) { return in->at < in->end ? lower(*in->at) : '\0'; }

/* Takes the next byte, in lower case, if it is one of these. Otherwise gives none. */
static char take_one_of(scanner *in, const char *bytes) {
    for (char next = peek(in); *bytes; bytes++)
        if (*bytes == next) {
            in->at++;
            return next;
        }
    return '\0';
}

static bool take_word(scanner *in, const char *word) {
    const char *start = in->at;
    for (; *word && peek(in) == *word; word++)
        in->at++;
    if (*word)
        in->at = start;
    return !*word;
}

static int digit_value(char byte) {
    return byte >= '0' && byte <= '9' ? byte - '0' : byte >= 'a' ? byte - 'a' + 10 : INT8_MAX;
}

static sx_text take_digits(scanner *in) {
    const char *start = in->at;
    while (digit_value(peek(in)) < in->radix)
        in->at++;
    return text_between(start, in->at);
}

static digit_run take_run(scanner *in) {
    digit_run run = {.digits = take_digits(in)};
    while (take_one_of(in, "#"))
        run.placeholders++;
    return run;
}

static bool take_prefixes(scanner *in) {
    while (take_one_of(in, "#")) {
        char letter = take_one_of(in, "eibodx");
        bool is_exactness = letter == 'e' || letter == 'i';
        if (!letter || (is_exactness ? in->exactness : in->radix))
            return false;
        if (is_exactness)
            in->exactness = letter;
        else
            in->radix = letter == 'b' ? 2 : letter == 'o' ? 8 : letter == 'd' ? 10 : 16;
    }
    in->radix = in->radix ? in->radix : 10;
    return true;
}

static bool take_mantissa(scanner *in, numeral *real) {
    real->whole = take_run(in);
    bool has_whole = real->whole.digits.length > 0;
    if (has_whole && take_one_of(in, "/")) {
        real->has_slash = true;
        real->denominator = take_run(in);
        return real->denominator.digits.length > 0;
    }
    if (take_one_of(in, ".")) {
        real->has_point = true;
        real->fraction = take_run(in);
    }
    return real->fraction.digits.length > 0 ? real->whole.placeholders == 0 : has_whole;
}

static bool take_exponent(scanner *in, numeral *real) {
    if (digit_value(peek(in)) < in->radix) /* the e of #x1#e2 is a misplaced digit */
        return false;
    real->marker = take_one_of(in, in->syntax.dialect == SX_RACKET ? "edfslt" : "edfsl");
    if (!real->marker)
        return true;
    bool negative = take_one_of(in, "+-") == '-';
    sx_text digits = take_digits(in);
    /* It stops growing where no mantissa could make up for it. */
    for (size_t i = 0; i < digits.length && real->exponent < INT64_MAX >> 8; i++)
        real->exponent = real->exponent * in->radix + digit_value(lower(digits.bytes[i]));
    real->exponent *= negative ? -1 : 1;
    return digits.length > 0;
}

/* R6RS's 1.1|53 asks for at least so many bits, which leaves a flonum as it is. */
static bool take_width(scanner *in, numeral *real) {
    real->has_width = in->syntax.dialect == SX_SCHEME && in->radix == 10 && take_one_of(in, "|");
    return !real->has_width || (take_digits(in).length > 0 && !real->has_slash);
}

static bool take_real(scanner *in, numeral *real) {
    *real = (numeral){.sign = take_one_of(in, "+-")};
    if (real->sign)
        real->special = take_word(in, "inf.") ? INFINITY : take_word(in, "nan.") ? NAN : 0;
    if (real->special != 0) {
        real->marker = take_one_of(in, in->syntax.dialect == SX_RACKET ? "0ft" : "0");
        return real->marker;
    }
    if (real->sign && in->end - in->at == 1 && peek(in) == 'i') { /* +i is +1i */
        real->whole.digits = text_of("1");
        return true;
    }
    return take_mantissa(in, real) && take_exponent(in, real) && take_width(in, real);
}

static bool is_extended(const numeral *real) { return real->marker == 't'; }

typedef enum { NO_FORM, REAL_FORM, RECTANGULAR_FORM, POLAR_FORM } number_form;

static bool ends_as_imaginary(scanner *in, const numeral *real) {
    return real->sign && in->end - in->at == 1 && take_one_of(in, "i");
}

static number_form take_form(scanner *in, numeral *first, numeral *second) {
    if (!take_prefixes(in) || !take_real(in, first))
        return NO_FORM;
    if (in->at == in->end)
        return REAL_FORM;
    if (is_extended(first))
        return NO_FORM;
    if (ends_as_imaginary(in, first)) {
        *second = *first;
        *first = (numeral){.whole.digits = text_of("0")};
        return RECTANGULAR_FORM;
    }
    bool polar = take_one_of(in, "@");
    if (polar && peek(in) == '.' && in->syntax.dialect == SX_RACKET) /* unlike 1@+.5 */
        return NO_FORM;
    if (!take_real(in, second) || is_extended(second))
        return NO_FORM;
    if (polar)
        return in->at == in->end ? POLAR_FORM : NO_FORM;
    return ends_as_imaginary(in, second) ? RECTANGULAR_FORM : NO_FORM;
}

/* ---- Value ------------------------------------------------------------------------------- */

static const sx_node *refuse(scanner *in, number_status status, const char *problem) {
    in->status = status;
    in->problem = problem;
    return NULL;
}

static const sx_node *refuse_as_inexact(scanner *in) {
    return refuse(in, NUMBER_INVALID, "no exact representation");
}

static bool is_inexact(const scanner *in, const numeral *real) {
    if (in->exactness)
        return in->exactness == 'i';
    return !in->syntax.exact_decimals &&
           (real->has_point || real->marker || real->has_width || real->whole.placeholders > 0 ||
            real->denominator.placeholders > 0);
}

/* The power of the radix by which the digits, read as integers, are to be multiplied. */
static int64_t scale_of(const numeral *real) {
    return real->exponent + (int64_t)real->whole.placeholders -
           (int64_t)(real->fraction.digits.length + real->denominator.placeholders);
}

static void set_digits(mpz_ptr integer, sx_text high, sx_text low, int radix) {
    buffer digits = {0};
    put_text(&digits, high);
    put_text(&digits, low);
    mpz_set_str(integer, buffer_text(&digits).bytes, radix);
}

static void init_mantissa(mpq_t value, const numeral *real, int radix) {
    mpq_init(value);
    set_digits(mpq_numref(value), real->whole.digits, real->fraction.digits, radix);
    if (real->has_slash)
        set_digits(mpq_denref(value), real->denominator.digits, text_of(""), radix);
}

static bool is_all_zeros(sx_text digits) {
    for (size_t i = 0; i < digits.length; i++)
        if (digits.bytes[i] != '0')
            return false;
    return true;
}

static const sx_node *over_zero(scanner *in, const numeral *real) {
    if (in->syntax.dialect == SX_GUILE) /* where 1/0 is a symbol */
        return refuse(in, NUMBER_NONE, NULL);
    if (real->denominator.placeholders == 0 || !is_inexact(in, real))
        return refuse(in, NUMBER_INVALID, "division by zero");
    return new_flonum(INFINITY);
}

static const sx_node *magnitude_of(scanner *in, const numeral *real) {
    if (real->special != 0)
        return in->exactness == 'e' ? refuse_as_inexact(in) : new_flonum(real->special);
    if (real->has_slash && is_all_zeros(real->denominator.digits))
        return over_zero(in, real);
    bool inexact = is_inexact(in, real);
    if (!inexact && imaxabs(real->exponent) > EXACT_EXPONENT_LIMIT &&
        !(is_all_zeros(real->whole.digits) && is_all_zeros(real->fraction.digits)))
        return refuse(in, NUMBER_TOO_LARGE,
                      "exact number with an exponent beyond " SPELLED(EXACT_EXPONENT_LIMIT));
    mpq_t value;
    init_mantissa(value, real, in->radix);
    if (inexact)
        return new_flonum(take_scaled_flonum(value, in->radix, scale_of(real)));
    scale_rational(value, in->radix, scale_of(real));
    return take_rational(value);
}

static const sx_node *real_value(scanner *in, const numeral *real) {
    const sx_node *magnitude = magnitude_of(in, real);
    return magnitude && real->sign == '-' ? sx_negate(magnitude) : magnitude;
}

static const sx_node *polar_value(scanner *in, const sx_node *magnitude, const sx_node *angle) {
    if (is_exact_zero(angle))
        return magnitude;
    const sx_node *real = sx_multiply(magnitude, new_flonum(cos(flonum_of(angle))));
    const sx_node *imaginary = sx_multiply(magnitude, new_flonum(sin(flonum_of(angle))));
    if (in->exactness != 'e')
        return new_complex(real, imaginary);
    if (!is_finite(real) || !is_finite(imaginary))
        return refuse_as_inexact(in);
    return new_complex(exact_number(real), exact_number(imaginary));
}

/* The token's value, or NULL with the scanner's status set. */
static const sx_node *take_number(scanner *in) {
    numeral first, second;
    number_form form = take_form(in, &first, &second);
    if (form == NO_FORM)
        return refuse(in, NUMBER_NONE, NULL);
    if (is_extended(&first))
        return in->exactness ? refuse(in, NUMBER_INVALID, "an extflonum takes neither #e nor #i")
                             : refuse(in, NUMBER_EXTFLONUM, NULL);
    const sx_node *a = real_value(in, &first);
    if (!a || form == REAL_FORM)
        return a;
    const sx_node *b = real_value(in, &second);
    if (!b)
        return NULL;
    const sx_node *value = form == POLAR_FORM ? polar_value(in, a, b) : new_complex(a, b);
    bool must_be_inexact = value && is_complex(value) && in->syntax.dialect == SX_GUILE;
    return must_be_inexact ? sx_inexact(value) : value;
}

number_status read_any_number(sx_text token, number_syntax syntax, sx_node *node,
                              const char **problem) {
    scanner in = {.at = token.bytes, .end = token.bytes + token.length, .syntax = syntax};
    const sx_node *value = take_number(&in);
    if (!value) {
        if (in.problem)
            *problem = in.problem;
        return in.status;
    }
    if (value->style == NUMBER_FIXNUM)
        node->fixnum = value->fixnum;
    else
        node->number = value->number;
    node->kind = SX_NUMBER;
    node->style = value->style;
    node->fingerprint = value->fingerprint;
    return NUMBER_OK;
}
