#include "rules/functions.h"

#include "base/unicode.h"
#include "rules/arithmetic.h"

/* ---- Predicates -------------------------------------------------------------------------- */

#define NUMBERS SX_KIND(SX_NUMBER)

static bool is_number(const sx_node *x) { return sx_is(x, SX_NUMBER); }
static bool is_boolean(const sx_node *x) { return sx_is(x, SX_BOOLEAN); }
static bool is_character(const sx_node *x) { return sx_is(x, SX_CHARACTER); }
static bool is_string(const sx_node *x) { return sx_is(x, SX_STRING); }
static bool is_bytes(const sx_node *x) { return sx_is(x, SX_BYTES); }
static bool is_symbol(const sx_node *x) { return sx_is(x, SX_SYMBOL); }
static bool is_keyword(const sx_node *x) { return sx_is(x, SX_KEYWORD); }
static bool is_vector(const sx_node *x) { return sx_is(x, SX_VECTOR); }
static bool is_list(const sx_node *x) { return sx_is(x, SX_LIST); }
static bool is_null(const sx_node *x) { return is_list(x) && x->length == 0; }
static bool is_non_empty_string(const sx_node *x) { return is_string(x) && x->length > 0; }
static bool is_inexact(const sx_node *x) { return !sx_is_exact(x); }
static bool is_flonum(const sx_node *x) { return sx_is_real(x) && !sx_is_exact(x); }
static bool is_rational(const sx_node *x) { return sx_is_real(x) && exact_number(x); }
static bool is_exact_integer(const sx_node *x) { return sx_is_integer(x) && sx_is_exact(x); }
static bool is_natural(const sx_node *x) { return is_exact_integer(x) && !is_negative(x); }

static const struct domain {
    const char *name;
    bool (*has)(const sx_node *);
    unsigned kinds;
} numbers = {"a number", is_number, NUMBERS}, reals = {"a real number", sx_is_real, NUMBERS},
  integers = {"an integer", sx_is_integer, NUMBERS},
  exact_numbers = {"an exact number", sx_is_exact, NUMBERS},
  strings = {"a string", is_string, SX_KIND(SX_STRING)},
  symbols = {"a symbol", is_symbol, SX_KIND(SX_SYMBOL)},
  lists = {"a list", is_list, SX_KIND(SX_LIST)};

/* ---- Other functions --------------------------------------------------------------------- */

static const sx_node *itself(const sx_node *x) { return x; }
static const sx_node *length_of(const sx_node *list) { return sx_integer(list->length); }
static const sx_node *to_bytes(const sx_node *x) { return new_atom(SX_BYTES, node_text(x)); }
static const sx_node *to_symbol(const sx_node *x) { return new_atom(SX_SYMBOL, node_text(x)); }
static const sx_node *to_string(const sx_node *x) { return new_atom(SX_STRING, node_text(x)); }
static const sx_node *digits_of(const sx_node *x) { return sx_string(sx_write(x, SX_RACKET)); }

static const sx_node *are_equal(const sx_node *a, const sx_node *b) {
    return sx_boolean(same_datum(a, b));
}

static const sx_node *character_count(const sx_node *string) {
    return sx_integer((int64_t)count_characters(node_text(string)));
}

static const sx_node *appended(const sx_node *a, const sx_node *b) {
    buffer both = {0};
    put_text(&both, node_text(a));
    put_text(&both, node_text(b));
    return new_atom(SX_STRING, buffer_text(&both));
}

enum { LESS = 1 << ORDER_LESS, EQUAL = 1 << ORDER_EQUAL, GREATER = 1 << ORDER_GREATER };

static const function functions[] = {
    {"number?", NULL, is_number, .kinds = NUMBERS},
    {"real?", NULL, sx_is_real, .kinds = NUMBERS},
    {"rational?", NULL, is_rational, .kinds = NUMBERS},
    {"integer?", NULL, sx_is_integer, .kinds = NUMBERS},
    {"exact-integer?", NULL, is_exact_integer, .kinds = NUMBERS},
    {"exact-nonnegative-integer?", NULL, is_natural, .kinds = NUMBERS},
    {"flonum?", NULL, is_flonum, .kinds = NUMBERS},
    {"exact?", &numbers, sx_is_exact, .kinds = NUMBERS},
    {"inexact?", &numbers, is_inexact, .kinds = NUMBERS},
    {"zero?", &numbers, sx_is_zero, .kinds = NUMBERS},
    {"positive?", &reals, is_positive, .kinds = NUMBERS},
    {"negative?", &reals, is_negative, .kinds = NUMBERS},
    {"even?", &integers, is_even, .kinds = NUMBERS},
    {"odd?", &integers, is_odd, .kinds = NUMBERS},
    {"boolean?", NULL, is_boolean, .kinds = SX_KIND(SX_BOOLEAN)},
    {"not", NULL, sx_is_false, .kinds = SX_KIND(SX_BOOLEAN)},
    {"char?", NULL, is_character, .kinds = SX_KIND(SX_CHARACTER)},
    {"string?", NULL, is_string, .kinds = SX_KIND(SX_STRING)},
    {"non-empty-string?", NULL, is_non_empty_string, .kinds = SX_KIND(SX_STRING)},
    {"bytes?", NULL, is_bytes, .kinds = SX_KIND(SX_BYTES)},
    {"symbol?", NULL, is_symbol, .kinds = SX_KIND(SX_SYMBOL)},
    {"keyword?", NULL, is_keyword, .kinds = SX_KIND(SX_KEYWORD)},
    {"vector?", NULL, is_vector, .kinds = SX_KIND(SX_VECTOR)},
    {"list?", NULL, is_list, .kinds = SX_KIND(SX_LIST)},
    {"null?", NULL, is_null, .kinds = SX_KIND(SX_LIST)},
    {"pair?", NULL, sx_is_pair, .kinds = PAIR_KINDS},
    {"=", &numbers, .orders = EQUAL},
    {"<", &reals, .orders = LESS},
    {">", &reals, .orders = GREATER},
    {"<=", &reals, .orders = LESS | EQUAL},
    {">=", &reals, .orders = GREATER | EQUAL},
    {"equal?", NULL, .of_two = are_equal},
    {"+", &numbers, .of_one = itself, .of_two = sx_add},
    {"-", &numbers, .of_one = sx_negate, .of_two = sx_subtract},
    {"*", &numbers, .of_one = itself, .of_two = sx_multiply},
    {"/", &numbers, .of_one = reciprocal, .of_two = divide_numbers},
    {"min", &reals, .of_one = itself, .of_two = lesser},
    {"max", &reals, .of_one = itself, .of_two = greater},
    {"add1", &numbers, .of_one = add_one},
    {"sub1", &numbers, .of_one = subtract_one},
    {"abs", &reals, .of_one = magnitude},
    {"floor", &reals, .of_one = floor_of},
    {"ceiling", &reals, .of_one = ceiling_of},
    {"truncate", &reals, .of_one = truncated},
    {"round", &reals, .of_one = rounded},
    {"quotient", &integers, .of_two = quotient_of},
    {"remainder", &integers, .of_two = remainder_of},
    {"modulo", &integers, .of_two = modulo_of},
    {"expt", &exact_numbers, .of_two = power},
    {"exact->inexact", &numbers, .of_one = sx_inexact},
    {"inexact->exact", &numbers, .of_one = exact_number},
    {"number->string", &numbers, .of_one = digits_of},
    {"string-append", &strings, .of_one = itself, .of_two = appended},
    {"string-length", &strings, .of_one = character_count},
    {"string->bytes/utf-8", &strings, .of_one = to_bytes},
    {"string->symbol", &strings, .of_one = to_symbol},
    {"symbol->string", &symbols, .of_one = to_string},
    {"length", &lists, .of_one = length_of},
};

/* ---- Calling them ------------------------------------------------------------------------ */

const function *find_function(sx_text name) {
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (text_is(name, functions[i].name))
            return &functions[i];
    return NULL;
}

const function *function_named(const compiler *c, const sx_node *name) {
    const function *found = is_symbol(name) ? find_function(node_text(name)) : NULL;
    if (found)
        return found;
    const char *names[COUNT_OF(functions) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        names[i] = functions[i].name;
    refuse(c, name, "rules cannot call `%s`; the nearest that they can is `%s`", shown(name),
           nearest_name(shown(name), names));
}

const char *expected_operands(const function *f, size_t count) {
    if (f->orders || (f->of_one && f->of_two))
        return count > 0 ? NULL : "one operand or more";
    if (f->of_two)
        return count == 2 ? NULL : "two operands";
    return count == 1 ? NULL : "one operand";
}

bool takes(const function *f, const sx_node *operand) {
    return !f->domain || f->domain->has(operand);
}

unsigned kinds_taken(const function *f) { return f->domain ? f->domain->kinds : EVERY_KIND; }

/* Arithmetic on long numbers takes more than linear time, so their bits are dear. */
enum { STEPS_PER_BIT = 16, BYTES_PER_STEP = 8 };

size_t cost_of_copying(const sx_node *datum) {
    if (datum->flags & NODE_HAS_TEXT)
        return 1 + (datum->end - datum->start) / BYTES_PER_STEP;
    size_t cost =
        1 + (is_number(datum) ? number_bits(datum) : sx_text_of(datum).length) / BYTES_PER_STEP;
    for (size_t i = 0; has_items(datum) && i < slot_count(datum); i++)
        cost += cost_of_copying(datum->items[i]);
    return cost;
}

static size_t cost_of_using(const sx_node *datum) {
    return is_number(datum) ? number_bits(datum) * STEPS_PER_BIT : cost_of_copying(datum);
}

static void pay_for_power(trial *t, const sx_node *place, const sx_node *base,
                          const sx_node *exponent) {
    if (!sx_is_integer(exponent))
        fail_trial(t, place, "`expt` takes an integer exponent, not %s", shown(exponent));
    const sx_node *times = lesser(magnitude(exponent), sx_integer(RULE_STEP_LIMIT));
    spend(t, place, cost_of_using(base) * (size_t)times->fixnum);
}

static const sx_node *compared(const function *f, const sx_node *const *operands, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (!(f->orders & 1U << compare_numbers(operands[i - 1], operands[i])))
            return sx_boolean(false);
    return sx_boolean(true);
}

static const sx_node *folded(trial *t, const sx_node *place, const function *f,
                             const sx_node *const *operands, size_t count) {
    const sx_node *value = operands[0];
    if (f->of_two == power)
        pay_for_power(t, place, value, operands[1]);
    for (size_t i = 1; value && i < count; i++) {
        spend(t, place, i > 1 ? cost_of_using(value) : 0);
        value = f->of_two(value, operands[i]);
    }
    return value;
}

const sx_node *call_function(trial *t, const sx_node *place, const function *f,
                             const sx_node *const *operands, size_t count) {
    buffer call = {0};
    for (size_t i = 0; i < count; i++) {
        if (!takes(f, operands[i]))
            fail_trial(t, place, "`%s` takes %s, not %s", f->name, f->domain->name,
                       shown(operands[i]));
        spend(t, place, cost_of_using(operands[i]));
    }
    const sx_node *value = f->test      ? sx_boolean(f->test(operands[0]))
                           : f->orders  ? compared(f, operands, count)
                           : count == 1 ? f->of_one(operands[0])
                                        : folded(t, place, f, operands, count);
    if (value)
        return value;
    for (size_t i = 0; i < count; i++)
        put_format(&call, " %s", shown(operands[i]));
    fail_trial(t, place, "(%s%s) is undefined", f->name, call.bytes);
}
