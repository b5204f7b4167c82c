/* What a rule file cannot hold, and what a rule cannot do. */
#include "base/error.h"
#include "rules/rules.h"
#include "support/harness.h"

#define ID "(define-id-mutator m\n"
#define CONSTANT "(define-constant-mutator (m v)\n"
#define SIMPLE "(define-simple-mutator (m stx) #:pattern\n"

static sx_error failure;
static void keep_failure(const sx_error *error) { failure = *error; }

/* The error from loading the rules or else from counting the program's mutants. */
static const char *error_of(const char *rules, const char *program) {
    rule_file file;
    failure = (sx_error){.message = "no error"};
    const sx_source *source = sx_read_text("r", text_of(rules), SX_RACKET, &failure);
    if (source && load_rules(source, keep_failure, &file, &failure))
        sx_count(sx_plan_new(file.mutators, SX_ALL_FORMS, SX_ANY_EXPRESSION),
                 sx_read_text("p", text_of(program), SX_RACKET, &failure));
    return error_text(&failure);
}

static const struct {
    const char *rules, *error;
} refused[] = {
    {"#lang racket\n(define x 1)", "r:2:1: a rule file cannot have `define`"},
    {"(define-mutator (m s i c) 1)", "r:1:1: a rule file cannot have `define-mutator`"},
    {"\n 5", "r:2:2: a rule file cannot have `5`"},
    {"(define-id-mutator)", "r:1:1: expected a name"},
    {"(define-id-mutator (m))", "r:1:20: expected a name"},
    {"(define-id-mutator begin-drop)", "r:1:20: there is already a mutator named `begin-drop`"},
    {"(define-id-mutator default)", "r:1:20: there is already a set named `default`"},
    {"(define-id-mutator |a,b|)", "r:1:20: a mutator needs a name with no blank or comma"},
    {"(define-id-mutator -a)", "r:1:20: a mutator needs a name"},
    {"(define-id-mutator ||)", "r:1:20: a mutator needs a name"},
    {ID ")" ID ")", "r:2:21: `m` is defined twice"},
    {ID "#:type)", "r:2:1: expected something after #:type"},
    {ID "#:type t)", "r:2:8: expected a string"},
    {ID "[a -> b])", "r:2:1: expected [NAME #:-> NAME]"},
    {ID "[a #:-> 1])", "r:2:9: expected a name"},
    {"(define-constant-mutator m)", "r:1:26: expected (NAME PARAMETER)"},
    {CONSTANT "[1 #:<-> 2])", "r:2:1: expected [PATTERN #:-> EXPRESSION]"},
    {CONSTANT "[(list a) #:-> 2])", "r:2:2: expected a literal, a name, (? PREDICATE)"},
    {CONSTANT "[(? intger?) #:-> 2])", "r:2:5: rules cannot call `intger?`; the nearest that they "
                                       "can is `integer?`"},
    {CONSTANT "[(? add1) #:-> 2])", "r:2:5: `add1` is no predicate"},
    {CONSTANT "[(? (λ x x)) #:-> 2])", "r:2:5: expected (lambda (NAME) EXPRESSION)"},
    {CONSTANT "[(? (negate)) #:-> 2])", "r:2:5: `negate` takes one operand"},
    {CONSTANT "[n #:-> n] [1 #:-> n])", "r:2:20: `n` names no value"},
    {CONSTANT "[1 #:-> (system \"ls\")])", "r:2:10: rules cannot call `system`"},
    {CONSTANT "[1 #:-> (add1 v v)])", "r:2:9: `add1` takes one operand"},
    {CONSTANT "[1 #:-> (modulo v)])", "r:2:9: `modulo` takes two operands"},
    {CONSTANT "[1 #:-> (+)])", "r:2:9: `+` takes one operand or more"},
    {CONSTANT "[1 #:-> (if v 1)])", "r:2:9: expected (if TEST THEN ELSE)"},
    {CONSTANT "[1 #:-> ()])", "r:2:9: expected a literal, a name or a call"},
    {"(define-simple-mutator (m stx) #'x)", "r:1:32: expected #:pattern PATTERN"},
    {SIMPLE "(f x))", "r:1:1: expected #:pattern PATTERN and then a template"},
    {SIMPLE "(f x) '(f))", "r:2:7: expected a template"},
    {SIMPLE "(f x) #'f #'x)", "r:2:11: expected nothing after the template"},
    {SIMPLE "(f x x) #'f)", "r:2:6: the pattern already has a variable `x`"},
    {SIMPLE "({~or x y} x) #'x)", "r:2:12: the pattern already has a variable `x`"},
    {SIMPLE "{~or x (x ...)} #'x)", "r:2:9: the pattern already has a variable `x`"},
    {SIMPLE "(f x:thing) #'f)", "r:2:4: `x:thing` has an unknown syntax class"},
    {SIMPLE "(f {~seq a b}) #'f)", "r:2:5: rules have no `~seq`"},
    {SIMPLE "(f {~or a b} ...) #'f)", "r:2:4: before `...`, ~or means ~alt"},
    {SIMPLE "(... f) #'f)", "r:2:2: `...` must follow a pattern"},
    {SIMPLE "({~literal 1}) #'f)", "r:2:12: ~literal takes a name"},
    {SIMPLE "#(a b) #'a)", "r:2:1: a pattern can have this only as {~datum #(a b)}"},
    {SIMPLE "(x ...) #'x)", "r:2:11: `x` needs as many `...`"},
    {SIMPLE "(x) #'(x ...))", "r:2:8: this has more `...` after it"},
    {SIMPLE "(x) #'(... x))", "r:2:8: a template cannot have `...` here"},
    {SIMPLE "(x) #'#(x))", "r:2:7: a template cannot fill a vector"},
    {SIMPLE "(x) #`(#,@x))", "r:2:8: rules have `#,` before an item"},
    {SIMPLE "(x) #`(f . #,stx))", "r:2:12: rules have `#,` before an item"},
    {SIMPLE "(x) (syntax/loc x))", "r:2:5: expected (syntax/loc SYNTAX TEMPLATE)"},
    {SIMPLE "(x) #:when (list? x) #'x)", "r:2:19: `x` is a pattern variable"},
    {SIMPLE "(x) #:when (list? #'x) #'x)", "r:2:19: syntax is no value"},
    {SIMPLE "(x) #:when (syntax->datum 1) #'x)", "r:2:27: expected syntax"},
};

TEST(anything_else_is_refused_with_its_place) {
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_contains(error_of(refused[i].rules, ""), refused[i].error);
}

TEST(a_rule_that_fails_names_both_places) {
    ck_assert_str_eq(error_of(CONSTANT "[(? number?) #:-> (/ 1 v)])", "(f 1\n   0)"),
                     "r:2:19: `m` fails at p:2:4: (/ 1 0) is undefined");
    ck_assert_str_eq(error_of(CONSTANT "[_ #:-> (add1 v)])", "\"s\""),
                     "r:2:9: `m` fails at p:1:1: `add1` takes a number, not \"s\"");
    assert_contains(error_of(CONSTANT "[_ #:-> (expt 2 v)])", "1/2"), "an integer exponent");
    assert_contains(error_of(SIMPLE "((a ...) b ...) #'((a b) ...))", "((1) 2 3)"),
                    "r:2:20: `m` fails at p:1:1: the variables here matched 1 and 2 items");
}

static const char *repeated(const char *text, size_t times) {
    buffer out = {0};
    while (times-- > 0)
        put_string(&out, text);
    return buffer_text(&out).bytes;
}

static void assert_past_limit(const char *rules, const char *program) {
    assert_contains(error_of(rules, program), "the limit of");
    ck_assert_int_eq(failure.kind, SX_E_LIMIT);
}

TEST(work_is_limited) {
    const char *wide = format("(%s)", repeated("x ", 3000));
    assert_past_limit(SIMPLE "(_ ... _ ... _ ... _ ... 0) #'x)", wide);
    assert_past_limit(SIMPLE "(a ...) #`((a #,stx #,stx #,stx) ...))", wide);
    assert_past_limit(CONSTANT "[_ #:-> (expt v (expt v v))])", "99");
    assert_past_limit(CONSTANT "[_ #:-> (expt 2 v)])", "-9223372036854775808");
    assert_past_limit(format(CONSTANT "[_ #:-> (* %s)])", repeated("v ", 1000)), "#e1e50");
}

TEST(size_is_limited) {
    assert_past_limit(format(ID "%s)", repeated("[a #:-> b]", RULE_SIZE_LIMIT / 4)), "");
    buffer many = {0};
    for (int i = 0; i < RULE_FILE_SIZE_LIMIT / 1000; i++)
        put_format(&many, "(define-id-mutator m%d %s)", i, repeated("[a #:-> b]", 250));
    assert_past_limit(many.bytes, "");
}

TEST(a_long_list_and_a_long_pattern_are_within_the_limits) {
    const char *list = format("(%s)", repeated("x ", 100000));
    ck_assert_str_eq(error_of(SIMPLE "(f a ... z) #'(f z a ...))", list), "no error");
    const char *rules = format(SIMPLE "(%s . _) #'x)", repeated("_:id ", RULE_SIZE_LIMIT - 20));
    ck_assert_str_eq(error_of(rules, list), "no error");
}
