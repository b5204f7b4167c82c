/* Rule files: each is loaded, and its mutants of a small program must read back. */
#include "rules/rules.h"
#include "fuzz/fuzz.h"
#include "reader/read_back.h"

static const char program[] = "(define (f x . r) : T (if (a . < . 0) '(1/2 -0.0 \"s\" #t) #(1)))\n"
                              "(let ([a 1] [b #\\a]) ; both\n (f #:k 1e400 () (ann 2+i T)))";

static void check_error(const sx_error *error) {
    require(error->line > 0 && *error->message, "an error with no place");
}

FUZZ(input) {
    enum { MOST_MUTANTS = 12 };
    sx_error error;
    rule_file file;
    const sx_source *rules = sx_read_text("rules.rkt", input, SX_RACKET, &error);
    if (!rules)
        return;
    if (!load_rules(rules, check_error, &file, &error)) {
        check_error(&error);
        return;
    }
    const sx_source *source = sx_read_text("a.rkt", text_of(program), SX_RACKET, &error);
    const sx_plan *plan =
        sx_plan_new(file.mutators, input.length % 2 ? SX_DEFINE_BODY : SX_ALL_FORMS,
                    input.length % 3 ? SX_ANY_EXPRESSION : SX_UNTYPED);
    check_mutants(source, plan, 1 + sx_count(plan, source) / MOST_MUTANTS);
}
