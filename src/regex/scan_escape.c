/* What follows a backslash, inside a class or outside. */
#include "regex/scanner.h"

static const char general_categories[] = ". L L& Ll Lu Lt Lm Lo N Nd Nl No P Ps Pe Pi Pf Pc Pd Po "
                                         "M Mn Mc Me S Sc Sk Sm So Z Zl Zp Zs C Cc Cf Cs Cn Co";

static bool scan_property(scanner *in) {
    in->token->kind = TOKEN_PROPERTY;
    if (in->syntax->perl && is_ascii_letter(byte_ahead(in, 0))) {
        in->at++;
        return true;
    }
    sx_text name;
    if (!(skip(in, "{^") || skip(in, "{")) || !take_until(in, "}", &name) || name.length == 0)
        return refuse_token(in, "expected a property in braces, such as `\\p{Lu}`");
    return in->syntax->perl || text_is_one_of(name, general_categories) ||
           refuse_token(in, "the property is no general category, such as `Lu`");
}

static bool scan_hexadecimal(scanner *in, int32_t *character) {
    bool braced = skip(in, "{");
    const char *digits = in->at;
    *character = take_numeral(in, 16, braced ? SIZE_MAX : 2);
    return (in->at > digits && (!braced || skip(in, "}")) && is_scalar_value(*character)) ||
           refuse_token(in, "expected a character's hexadecimal code after `\\x`");
}

static bool scan_control(scanner *in, int32_t *character) {
    char key = byte_ahead(in, 0);
    if (key < ' ' || key > '~')
        return refuse_token(in, "expected a printable ASCII character after `\\c`");
    in->at++;
    *character = (is_ascii_letter(key) ? key & ~32 : key) ^ 64;
    return true;
}

static bool scan_quotation(scanner *in) {
    sx_text quoted;
    return (take_until(in, "\\E", &quoted) && quoted.length > 0) ||
           refuse_token(in, "expected some text and `\\E` after `\\Q`");
}

static bool refuse_escape(scanner *in) {
    return refuse_token(in, in->token->in_class ? "this escape has no meaning in a class"
                                                : "this escape has no meaning");
}

static bool scan_perl_letter(scanner *in, char letter, int32_t *character) {
    static const char letters[] = "abtnfre", controls[] = "\a\b\t\n\f\r\033";
    if (byte_is_in(letter, letters)) {
        *character = (uint8_t)controls[strchr(letters, letter) - letters];
        return true;
    }
    if (letter == 'x')
        return scan_hexadecimal(in, character);
    if (letter == 'c')
        return scan_control(in, character);
    if (in->token->in_class)
        return refuse_escape(in);
    if (letter == 'k' && skip(in, "<"))
        return scan_group_name(in) && token_of_kind(in, TOKEN_NAMED_REFERENCE);
    if (letter == 'Q')
        return scan_quotation(in);
    return letter == 'R' || refuse_escape(in);
}

static bool scan_letter(scanner *in, int32_t *character) {
    char letter = *in->at++;
    bool outside = !in->token->in_class;
    if (byte_is_in(letter, in->syntax->predefined))
        return token_of_kind(in, TOKEN_PREDEFINED);
    if (outside && byte_is_in(letter, in->syntax->boundaries))
        return token_of_kind(in, TOKEN_BOUNDARY);
    if ((outside || in->syntax->perl) && byte_is_in(letter, "pP"))
        return scan_property(in);
    return in->syntax->perl ? scan_perl_letter(in, letter, character) : refuse_escape(in);
}

static bool scan_digit(scanner *in, int32_t *character) {
    if (in->syntax->perl && *in->at == '0') {
        *character = take_numeral(in, 8, 3);
    } else if (!in->token->in_class) {
        in->token->kind = TOKEN_REFERENCE;
        in->token->group = take_numeral(in, 10, SIZE_MAX);
    } else if (in->syntax->perl) {
        return refuse_escape(in);
    } else {
        *character = take_literal(in);
    }
    return true;
}

bool scan_escape(scanner *in, int32_t *character) {
    *character = MANY_CHARACTERS;
    if (in->at == in->end) /* Racket takes it for a NUL */
        return !in->syntax->perl || refuse_token(in, "the pattern ends with a backslash");
    if (in->syntax->escapes && is_ascii_letter(*in->at))
        return scan_letter(in, character);
    if (in->syntax->escapes && is_ascii_digit(*in->at))
        return scan_digit(in, character);
    *character = take_literal(in);
    return true;
}
