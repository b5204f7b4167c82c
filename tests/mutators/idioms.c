/* The set `idioms`, and how it is numbered. */
#include "support/mutants.h"
#include "support/shell.h"

static void check(const char *text, const char *mutants) {
    ck_assert_str_eq(mutant_texts("idioms", source_named("a.scm", text)), mutants);
}

TEST(arithmetic_gets_its_neighbours) {
    check("(1+ n)", "(1- n)");
    check("(fx<? a b)", "(fx<=? a b) | (fx>? a b)");
    check("(div a b)", "(mod a b)");
    check("(ash a n)", "(ash a (- n))");
    check("(ash a 1)", "");
}

TEST(sameness_and_lists_get_theirs) {
    check("(equal? a b)", "(eqv? a b)");
    check("(assq k l)", "(assoc k l)");
    check("(fold f s l)", "(fold-right f s l)");
    check("(reverse l)", "(reverse! l)");
    check("(sort < l)", "l | (sort! < l)");
}

TEST(a_handler_loses_each_clause) {
    check("(guard (e (a 1) (else 2)) b)", "(guard (e (else 2)) b) | (guard (e (a 1)) b)");
    check("(guard (e (a 1)) b)", "(guard (e (#f 1)) b)");
    check("(with-handlers ((a f)) b)", "(with-handlers () b)");
}

TEST(characters_and_quoted_symbols_change) {
    check("(f #\\a #\\~ #\\newline)",
          "(f #\\b #\\~ #\\newline) | (f #\\a #\\} #\\newline) | (f #\\a #\\~ #\\xb)");
    check("(f 'a '(b))", "(f 'sxmut '(b))");
    check("(if 'a b c)", "(if 'sxmut b c)");
}

TEST(its_mutants_come_after_the_others_wherever_it_stands_in_the_list) {
    const sx_source *source = source_named("a.scm", "(1+ (+ a b)) (eq? (- a) b)");
    const char *expected = "(1+ (- a b)) (eq? (- a) b) | (1+ (+ a b)) (eq? (+ a) b) | "
                           "(1- (+ a b)) (eq? (- a) b) | (1+ (+ a b)) (equal? (- a) b)";
    ck_assert_str_eq(mutant_texts("idioms,arithmetic-op-swap", source), expected);
    ck_assert_str_eq(mutant_texts("arithmetic-op-swap,idioms", source), expected);
}

TEST(a_rule_keeps_its_indexes_and_a_mutant_its_id) {
    write_scratch("rules.rkt", "(define-id-mutator own [f #:-> g])");
    write_scratch("a.scm", "(1+ (f a))");
    ck_assert_str_eq(output_of("sxmut list --rules rules.rkt a.scm | cut -d' ' -f2,3"),
                     "#0 call-unwrap:\n#1 own:\n#2 increment-swap:\n");
    const char *id =
        "sxmut list --format jsonl a.scm %s | grep increment | grep -o '\"id\":\"[^\"]*'";
    ck_assert_str_eq(output_of("%s", format(id, "-m idioms")),
                     output_of("%s", format(id, "--rules rules.rkt")));
}

/* Pruning could not tell which dialect has a name that its table lacks. */
TEST(the_table_of_exports_has_every_name_that_it_brings_in) {
    sx_mutators all;
    ck_assert(sx_mutators_parse("idioms", &all, &(sx_error){0}));
    const char *names =
        output_of("cat \"$ROOT\"/src/analysis/table/*-exports.rktd | tr '()\\n' ' '");
    for (size_t i = 0; i < all.count; i++)
        for (const sx_swap *row = all.items[i]->swaps; row && row->from; row++)
            require(strstr(names, format(" %s ", row->to)), "%s", row->to);
}
