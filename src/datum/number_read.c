/* Reading the common numbers quickly. The rest go to number_syntax.c. */
#include "datum/number_parts.h"

/* So many decimal digits always fit in a fixnum. */
enum { FIXNUM_DIGITS = 18 };

static const char *add_decimal_digits(const char *at, const char *end, uint64_t *digits) {
    for (; at < end && *at >= '0' && *at <= '9'; at++)
        *digits = *digits * 10 + (*at - '0');
    return at;
}

/* Whether a number can go on from `at`, after a sign, digits and a point, if it has them. */
static bool may_go_on(const char *at, const char *end, bool has_digits) {
    if (has_digits)
        return end - at > 1 || *at == '#' || lower(*at) == 'i';
    return at < end && (*at == '#' || lower(*at) == 'i' || lower(*at) == 'n');
}

/* Most tokens are short integers, short decimals or symbols, which one pass tells apart. */
number_status read_number(sx_text token, number_syntax syntax, sx_node *node,
                          const char **problem) {
    if (token.length == 0)
        return NUMBER_NONE;
    const char *end = token.bytes + token.length;
    bool negative = token.bytes[0] == '-';
    const char *start = token.bytes + (negative || token.bytes[0] == '+');
    uint64_t digits = 0;
    const char *point = add_decimal_digits(start, end, &digits);
    bool has_point = point < end && *point == '.';
    const char *at = has_point ? add_decimal_digits(point + 1, end, &digits) : point;
    ptrdiff_t count = at - start - has_point;
    if ((at < end || count == 0) && !may_go_on(at, end, count > 0))
        return NUMBER_NONE;
    if (at < end || count > FIXNUM_DIGITS || (has_point && syntax.exact_decimals))
        return read_any_number(token, syntax, node, problem);
    if (has_point)
        set_flonum(node, (negative ? -1 : 1) * decimal_flonum(digits, point + 1 - end));
    else
        set_fixnum(node, negative ? -(int64_t)digits : (int64_t)digits);
    return NUMBER_OK;
}
