#include <inttypes.h>
#include <math.h>

#include "datum/number_parts.h"
#include "support/shell.h"

static const number_syntax racket = {.dialect = SX_RACKET};
static const number_syntax teaching = {.dialect = SX_RACKET, .exact_decimals = true};
static const number_syntax guile = {.dialect = SX_GUILE}, scheme = {.dialect = SX_SCHEME};

static const char *written_as(const sx_node *number, number_syntax syntax) {
    buffer out = {0};
    put_number(&out, number, syntax);
    return buffer_text(&out).bytes;
}

static const char *written(const sx_node *number) {
    return number ? written_as(number, racket) : "error";
}

static const sx_node *number_in(const char *token, number_syntax syntax) {
    sx_node *node = NEW(sx_node);
    const char *problem;
    require(read_number(text_of(token), syntax, node, &problem) == NUMBER_OK, "no number: %s",
            token);
    return node;
}

static const sx_node *number(const char *token) { return number_in(token, racket); }

static void require_round_trip(const sx_node *value, number_syntax syntax) {
    const char *text = written_as(value, syntax);
    require(same_datum(value, number_in(text, syntax)), "%s does not read back", text);
}

/* The number as Racket writes it, or what else the token is. */
static const char *reading(const char *token, number_syntax syntax) {
    sx_node node = {0};
    const char *problem = NULL;
    switch (read_number(text_of(token), syntax, &node, &problem)) {
    case NUMBER_OK:
        require_round_trip(&node, syntax);
        return written(&node);
    case NUMBER_NONE:
        return token[0] == '#' ? "error" : "symbol";
    case NUMBER_EXTFLONUM:
        return "extflonum";
    case NUMBER_INVALID:
        require(problem, "no reason for refusing %s", token);
        return "error";
    default:
        return problem;
    }
}

/* ---- Known values ------------------------------------------------------------------------ */

TEST(reads_known_tokens) {
    static const char *const cases[][2] = {
        {"-007", "-7"},
        {"-9223372036854775808", "-9223372036854775808"},
        {"#x10000000000000000", "18446744073709551616"},
        {"007/014", "1/2"},
        {"-0.0", "-0.0"},
        {"#b1.1e-1", "0.75"},
        {"#X#E1.8", "3/2"},
        {"1/2#", "0.05"},
        {"1e23", "1e+23"},
        {"9007199254740993.", "9007199254740992.0"},
        {"2.4703282292062327e-324", "0.0"},
        {"2.4703282292062328e-324", "5e-324"},
        {"1.7976931348623158e308", "1.7976931348623157e+308"},
        {"1.7976931348623159e308", "+inf.0"},
        {"-nan.f", "+nan.0"},
        {"-i", "0-1i"},
        {"2#+3i", "20.0+3.0i"},
        {"1@1", "0.5403023058681398+0.8414709848078965i"},
        {"-2.5T-3", "extflonum"},
        {"1/0", "error"},
        {"#x1#e2", "error"},
        {"#e+inf.0", "error"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(reading(cases[i][0], racket), cases[i][1]);
}

TEST(leaves_symbols_alone) {
    const char *symbols = "+ - . ... -> 1+ -1+ 1- +. -in 1/0x 1e 1i 1#.5 +inf inf.0 1t2+3i 1@.5";
    for (sx_text word; next_word(&symbols, &word);)
        ck_assert_str_eq(reading(string_of(word), racket), "symbol");
}

TEST(follows_the_dialect) {
    ck_assert_str_eq(reading("1t2", scheme), "symbol");
    ck_assert_str_eq(reading("+inf.f", guile), "symbol");
    ck_assert_str_eq(reading("1/0", guile), "symbol");
    ck_assert_str_eq(reading("1+2i", guile), "1.0+2.0i");
    ck_assert_str_eq(reading("11|24", scheme), "11.0");
    ck_assert_str_eq(reading("#e1.5|53", scheme), "3/2");
    ck_assert_str_eq(reading("1/2|53", scheme), "symbol");
    ck_assert_str_eq(reading("1.5", teaching), "3/2");
    ck_assert_str_eq(written_as(number("1.5"), teaching), "#i1.5");
}

TEST(vast_exponents_are_not_computed) {
    const char *refusal = "exact number with an exponent beyond 100000";
    ck_assert_str_eq(reading("1e999999999", racket), "+inf.0");
    ck_assert_str_eq(reading("-1e-99999999999999999999999", racket), "-0.0");
    ck_assert_str_eq(reading("#e0e999999999", racket), "0");
    ck_assert_str_eq(reading("#e1e-100001", racket), refusal);
    ck_assert_str_eq(reading("1+1e999999999i", teaching), refusal);
    ck_assert_uint_eq(strlen(reading("#e1e100000", racket)), 100001);
}

TEST(reads_a_million_digits) {
    enum { DIGITS = 1000000 };
    const char *sevens = memset(sx_alloc(DIGITS + 1), '7', DIGITS);
    ck_assert(strcmp(written(number(sevens)), sevens) == 0);
    ck_assert_str_eq(reading(format("%se-999999", sevens), racket), "7.777777777777778");
}

TEST(predicates_are_false_of_other_datums) {
    const sx_node *symbol = sx_symbol("0");
    ck_assert(!sx_is_integer(symbol) && !sx_is_real(symbol));
    ck_assert(!sx_is_exact(symbol) && !sx_is_zero(symbol));
}

/* ---- Against the real thing -------------------------------------------------------------- */

typedef struct {
    buffer questions, answers;
} examination;

static void claim(examination *exam, const char *question, const char *answer) {
    put_format(&exam->questions, "%s\n", question);
    put_format(&exam->answers, "%s\n", answer);
}

static void ask_racket(examination *exam) {
    write_scratch("questions", buffer_text(&exam->questions).bytes);
    write_scratch("ours", buffer_text(&exam->answers).bytes);
    output_of("timeout 120 racket \"$ROOT/tests/judges/numbers.rkt\" <questions >theirs");
    output_of("test -s ours && test -s theirs");
    const char *differences = output_of("paste questions ours theirs | awk -F'\\t' '$2\"\" != $3'");
    require(!*differences, "question, our answer, Racket's:\n%s", differences);
}

#define PICK(seed, ...)                                                                            \
    ((const char *[]){__VA_ARGS__})[random_below(seed, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static const char *random_digits(uint64_t *seed) {
    const char *alphabet = PICK(seed, "0", "01", "01234567", "0123456789", "0123456789", "19aEf");
    buffer out = {0};
    for (size_t count = 1 + random_below(seed, random_below(seed, 4) ? 3 : 25); count > 0; count--)
        put_byte(&out, alphabet[random_below(seed, strlen(alphabet))]);
    put_string(&out, PICK(seed, "", "", "", "", "", "", "#", "##"));
    return buffer_text(&out).bytes;
}

static const char *random_unsigned(uint64_t *seed) {
    if (random_below(seed, 10) == 0)
        return PICK(seed, "inf.0", "nan.0", "INF.f", "nan.t", "");
    const char *whole = random_digits(seed), *joint = PICK(seed, "", ".", "/");
    const char *mantissa = format("%s%s%s", random_below(seed, 8) ? whole : "", joint,
                                  *joint ? random_digits(seed) : "");
    if (random_below(seed, 3))
        return mantissa;
    const char *marker = PICK(seed, "e", "e", "E", "d", "f", "s", "L", "t");
    const char *sign = PICK(seed, "", "+", "-");
    return format("%s%s%s%" PRIu64, mantissa, marker, sign,
                  random_below(seed, random_below(seed, 2) ? 12 : 340));
}

/* A number's shape, now and then with one byte spoiled. */
static const char *random_token(uint64_t *seed) {
    buffer out = {0};
    put_string(&out, PICK(seed, "", "", "", "", "", "", "#e", "#i", "#x", "#b", "#o", "#d", "#e#x",
                          "#B#I"));
    size_t start = out.length;
    put_string(&out, PICK(seed, "", "+", "-"));
    put_string(&out, random_unsigned(seed));
    const char *joint = PICK(seed, "", "", "", "", "+", "-", "@", "@-");
    put_format(&out, "%s%s", joint, *joint ? random_unsigned(seed) : "");
    put_string(&out, *joint == '+' || *joint == '-' || !random_below(seed, 12) ? "i" : "");
    if (out.length > start + 1 && random_below(seed, 6) == 0) {
        size_t spoiled = start + 1 + random_below(seed, out.length - start - 1);
        out.bytes[spoiled] = *PICK(seed, "#", ".", "/", "+", "-", "@", "e", "i", "x", "0");
    }
    return out.length > 0 && !text_is(buffer_text(&out), ".") ? buffer_text(&out).bytes : "0";
}

/* Any finite flonum; powers of two, whose neighbours are unevenly far, are frequent. */
static const sx_node *random_flonum(uint64_t *seed) {
    uint64_t bits = random_below(seed, 4) ? random_below(seed, UINT64_C(1) << 53) : 1;
    int scale = random_below(seed, 2) ? (int)random_below(seed, 2070) - 1100
                                      : (int)random_below(seed, 100) - 70;
    return new_flonum(ldexp((double)bits, scale) * (random_below(seed, 2) ? 1 : -1));
}

static const sx_node *random_real(uint64_t *seed) {
    if (random_below(seed, 4) == 0)
        return random_flonum(seed);
    const sx_node *magnitude =
        number(PICK(seed, "0", "1", "2", "3037000500", "9007199254740993", "9223372036854775807",
                    "9223372036854775808", "#e1e25", "#e1e308", "#e1e400", "#e1e-400", "#e3e-308",
                    "1/3", "22/7", "#e1.1e-20", "0.0", "1.0", "0.1", "2.5", "9007199254740992.",
                    "1e308", "5e-324", "+inf.0", "+nan.0"));
    return random_below(seed, 2) ? magnitude : sx_negate(magnitude);
}

static const sx_node *random_number(uint64_t *seed) {
    const sx_node *real = random_real(seed);
    return random_below(seed, 4) ? real : new_complex(real, random_real(seed));
}

/* Racket would try to compute the power. */
static bool has_long_exponent(const char *token) {
    for (const char *at = token + strspn(token, "#eixbodBI"); (at = strpbrk(at, "eEdfsLt")); at++)
        if (strspn(at + 1 + strspn(at + 1, "+-"), "0123456789") > 3)
            return true;
    return false;
}

static void claim_readings(examination *exam, const char *token) {
    if (has_long_exponent(token))
        return;
    claim(exam, format("read %s", token), reading(token, racket));
    claim(exam, format("read-exact %s", token), reading(token, teaching));
}

static void claim_unary(examination *exam, const sx_node *a) {
    const char *operand = written(a);
    claim(exam, format("read %s", operand), operand);
    claim(exam, format("- %s", operand), written(sx_negate(a)));
    claim(exam, format("inexact %s", operand), written(sx_inexact(a)));
    claim(exam, format("* 1.0+0.0i %s", operand), written(sx_multiply(number("1.0+0.0i"), a)));
    claim(exam, format("classify %s", operand),
          format("(%d %d %d %d)", sx_is_integer(a), sx_is_real(a), sx_is_exact(a), sx_is_zero(a)));
}

static void claim_binary(examination *exam, const sx_node *a, const sx_node *b) {
    static const char *const orders[] = {"less", "equal", "greater", "none"};
    const char *operands = format("%s %s", written(a), written(b));
    const sx_node *results[] = {sx_add(a, b), sx_subtract(a, b), sx_multiply(a, b),
                                divide_numbers(a, b)};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        claim(exam, format("%c %s", "+-*/"[i], operands), written(results[i]));
        if (results[i])
            require_round_trip(results[i], racket);
    }
    claim(exam, format("compare %s", operands), orders[compare_numbers(a, b)]);
    claim(exam, format("eqv? %s", operands), numbers_eqv(a, b) ? "#t" : "#f");
}

TEST(agrees_with_racket) {
    examination exam = {0};
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++)
        claim_readings(&exam, random_token(&seed));
    for (int i = 0; i < 4000; i++) {
        const sx_node *a = random_number(&seed);
        claim_unary(&exam, a);
        claim_binary(&exam, a, random_number(&seed));
    }
    ask_racket(&exam);
}

TEST(guile_and_chez_read_our_flonums) {
    buffer pairs = {0};
    uint64_t seed = 2;
    for (int i = 0; i < 2000; i++) {
        const char *flonum = written_as(random_flonum(&seed), scheme);
        mpq_t value;
        init_rational(value, number(flonum));
        put_format(&pairs, "%s %s\n", flonum, written_as(take_rational(value), scheme));
    }
    write_scratch("pairs", buffer_text(&pairs).bytes);
    const char *judge = "\"$ROOT/tests/judges/flonums.scm\" <pairs";
    ck_assert_str_eq(output_of("guile-3.0 --no-auto-compile -s %s", judge), "2000");
    ck_assert_str_eq(output_of("chezscheme --script %s", judge), "2000");
}
