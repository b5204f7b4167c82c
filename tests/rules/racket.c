/* Rules mean what they mean to Racket's `match`, `syntax-parse` and arithmetic. */
#include "engine/cursor.h"
#include "rules/rules.h"
#include "support/shell.h"

#define CASES "tests/cases/rules/"

static bool has_failed;
static void note_failure(const sx_error *error) { has_failed = error != NULL; }

static const sx_source *source_of(const char *text) {
    sx_error error;
    const sx_source *source = sx_read_text("text", text_of(text), SX_RACKET, &error);
    require(source, "%s", error.message);
    return source;
}

static const sx_node *variants_of(const sx_mutator *mutator, const sx_node *datum) {
    const sx_source *source = source_of(sx_write(datum, SX_RACKET).bytes);
    node_array variants = {0};
    has_failed = false;
    for (;;) {
        const sx_node *result = mutated_expression(mutator, source, source->forms, variants.count);
        if (sx_equal(result->items[1], datum))
            return has_failed ? sx_symbol("error") : sx_list(variants.items, variants.count);
        PUSH(variants, result->items[1]);
    }
}

static void compare(const char *rules, const char *datums_path, const sx_node *judged) {
    rule_file file;
    sx_error error;
    require(load_rules(source_of(rules), note_failure, &file, &error), "%s", error.message);
    const sx_node *datums = source_of(read_whole(datums_path).bytes)->forms;
    buffer differences = {0};
    ck_assert_uint_eq(file.mutators.count, judged->length);
    for (size_t i = 0; i < file.mutators.count; i++) {
        for (size_t k = 0; k < datums->length; k++) {
            const sx_node *ours = variants_of(file.mutators.items[i], datums->items[k]);
            const sx_node *theirs = judged->items[i]->items[k];
            if (!sx_equal(ours, theirs))
                put_format(&differences, "%s on %s: %s, not %s\n", file.mutators.items[i]->name,
                           sx_write(datums->items[k], SX_RACKET).bytes,
                           sx_write(ours, SX_RACKET).bytes, sx_write(theirs, SX_RACKET).bytes);
        }
    }
    require(differences.length == 0, "%s", differences.bytes);
}

static void put_rule(buffer *out, const char *call) {
    char *name = format("%s", call);
    for (char *at = name; (at = strchr(at, ' '));)
        *at = '_';
    put_format(out, "(define-constant-mutator (|%s| v) [_ #:-> %s])\n", name, call);
}

static void put_calls(buffer *out, const char *names, const char *operands) {
    for (sx_text name; next_word(&names, &name);)
        put_rule(out, format("(%s %s)", string_of(name), operands));
}

static const char *rules_that_call_everything(void) {
    static const char *const pairs[] = {"v 2", "v -3", "v 0", "v 2.0", "-7 v", "0 v", "6.0 v"};
    buffer out = {0};
    put_calls(&out,
              "number? real? rational? integer? exact-integer? exact-nonnegative-integer? flonum? "
              "exact? inexact? zero? positive? negative? even? odd? boolean? not char? string? "
              "non-empty-string? bytes? symbol? keyword? vector? list? null? pair? + - * / min "
              "max add1 sub1 abs floor ceiling truncate round exact->inexact inexact->exact = "
              "number->string string-length string->bytes/utf-8 string->symbol symbol->string "
              "length",
              "v");
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        put_calls(&out, "min max quotient remainder modulo equal?", pairs[i]);
    put_calls(&out, "+ - * / min max = < > <= >=", "1 v 2");
    put_calls(&out, "= < > <= >=", "v 2.0");
    put_calls(&out, "string-append", "v \"-\" v");
    put_calls(&out, "expt", "(inexact->exact v) 5");
    put_calls(&out, "expt", "(inexact->exact v) -2");
    put_calls(&out, "expt", "(inexact->exact v) 0");
    return out.bytes;
}

TEST(patterns_templates_and_functions_agree_with_racket) {
    const char *calls = rules_that_call_everything();
    write_scratch("calls.rktd", calls);
    const sx_node *judged =
        source_of(output_of("racket \"$ROOT\"/tests/judges/rules.rkt \"$ROOT\"/" CASES
                            "{patterns,shapes}.rktd calls.rktd \"$ROOT\"/" CASES "values.rktd"))
            ->forms;
    compare(read_whole(CASES "patterns.rktd").bytes, CASES "shapes.rktd", judged->items[0]);
    compare(calls, CASES "values.rktd", judged->items[1]);
}
