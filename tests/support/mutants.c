#include "support/mutants.h"

const sx_source *source_named(const char *name, const char *text) {
    sx_error error;
    const sx_source *source = sx_read_text(name, text_of(text), SX_DETECT, &error);
    require(source, "%zu:%zu: %s in\n%s", error.line, error.column, error.message, text);
    return source;
}

const sx_plan *plan_with(const char *mutators) {
    sx_mutators list;
    sx_error error;
    require(sx_mutators_parse(mutators, &list, &error), "%s", error.message);
    return sx_plan_new(list, SX_ALL_FORMS, SX_ANY_EXPRESSION);
}

const char *mutant_texts(const char *mutators, const sx_source *source) {
    buffer out = {0};
    sx_cursor *cursor = sx_mutants(plan_with(mutators), source);
    for (sx_mutant mutant; sx_next(cursor, &mutant);) {
        put_string(&out, mutant.index > 0 ? " | " : "");
        put_text(&out, sx_edited_text(source, mutant.mutation));
    }
    return buffer_text(&out).bytes;
}

/* In a shape, `$` is a datum, `%` is a few, and a space is any blank, or none beside a bracket. */
static const char *const shapes[] = {
    "(f $ %)",
    "(+ $ $)",
    "(< $ $)",
    "($ . < . $)",
    "(and %)",
    "(not $)",
    "(- $)",
    "(sort $ <)",
    "(if $ $ $)",
    "(if $ $)",
    "(when $ $ %)",
    "(cond [$ %] [else $])",
    "(case $ [(1) $ %])",
    "(begin %)",
    "(begin0 $ %)",
    "(define (g x) $ %)",
    "(define (p? x) : T $ %)",
    "(define x $)",
    "(let loop ([x $]) $ %)",
    "(λ (x) $ %)",
    "(: g (-> $ $ (values $ $)))",
    "(ann $ Integer)",
    "(class $ (field [a $] [b $]) (super-new) (define/public (m) $))",
    "(new $ [a $] [b $])",
    "'$",
    "`(,$ ,@$)",
    "#'$",
    "(f . $)",
    "($ . (%))",
    "(if . ($ $ $))",
    "#(%)",
    "#&$",
    "{%}"};

static const char *const atoms[] = {"x",        "g",
                                    "car",      "min",
                                    "+",        "|a b|",
                                    "0",        "1",
                                    "-7",       "1/2",
                                    "2.5",      "#x10",
                                    "1+2i",     "#t",
                                    "#false",   "\"\"",
                                    "\"é\\n\"", "#\"b\"",
                                    "#\\a",     "#\\(",
                                    "#:when",   "#px\"^\\\\d+[ab]\"",
                                    "()",       "#hash((a . 1))"};

static const char *const blanks[] = {" ",      " ",         " ",       "\n  ",
                                     "\r\n\t", " ; note\n", " #|c|# ", " #;y "};

#define ANY_OF(choices) (choices)[random_below(state, COUNT_OF(choices))]

static void put_random_datum(buffer *out, uint64_t *state, int depth);

static void put_shape(buffer *out, uint64_t *state, const char *shape, int depth) {
    for (const char *at = shape; *at; at++) {
        if (*at == '$') {
            put_random_datum(out, state, depth - 1);
        } else if (*at == '%') {
            for (uint64_t count = random_below(state, 4); count > 0; count--)
                put_shape(out, state, "$ ", depth);
        } else if (*at == ' ') {
            bool can_touch =
                out->length > 0 && strchr(")]}", out->bytes[out->length - 1]) && at[1] != '.';
            put_string(out, can_touch && random_below(state, 3) == 0 ? "" : ANY_OF(blanks));
        } else {
            put_byte(out, *at);
        }
    }
}

static void put_random_datum(buffer *out, uint64_t *state, int depth) {
    if (depth == 0 || random_below(state, 3) == 0)
        put_string(out, ANY_OF(atoms));
    else
        put_shape(out, state, ANY_OF(shapes), depth);
}

const char *random_program(uint64_t *state) {
    buffer out = {0};
    put_string(&out, random_below(state, 2) ? "#lang racket\n" : "");
    for (uint64_t count = 1 + random_below(state, 3); count > 0; count--) {
        put_shape(&out, state, ANY_OF(shapes), 3);
        put_byte(&out, '\n');
    }
    return buffer_text(&out).bytes;
}
