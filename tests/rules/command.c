/* --rules and --plugin. */
#include "rules/rules.h"
#include "support/shell.h"

#define EXAMPLE "--rules \"$ROOT\"/docs/examples/rules.rkt"
#define CONSTANTS "--rules \"$ROOT\"/tests/cases/rules/constants.rktd"

static const char *mutant_of(const char *rule, const char *program) {
    write_scratch("r.rkt", format("(define-simple-mutator (m stx) #:pattern %s)", rule));
    write_scratch("a.rkt", program);
    return output_of("sxmut show --rules r.rkt -m m a.rkt 0");
}

static void build_plugin(const char *source, const char *name) {
    output_of("cc -shared -fPIC -Wall -Wextra -Werror -I\"$ROOT\"/src %s -o %s", source, name);
}

TEST(the_example_rules_work) {
    write_scratch("a.rkt", "(if (first x) 2.5 (format \"~a\" 3))\n");
    ck_assert_str_eq(output_of("sxmut list " EXAMPLE " -m -default a.rkt"),
                     "a.rkt:1:15: #0 if-swap: 2.5 <-> (format \"~a\" 3)\n"
                     "a.rkt:1:6: #1 list-end-swap: first -> last\n"
                     "a.rkt:1:15: #2 scale-number: 2.5 -> 2.0\n"
                     "a.rkt:1:32: #3 format-argument-drop: 3 -> \"\"\n"
                     "a.rkt:1:19: #4 format-argument-drop: (format \"~a\" 3) -> \"~a\"\n"
                     "a.rkt:1:32: #5 scale-number: 3 -> 30\n");
}

TEST(rules_give_the_same_mutants_as_the_built_in_mutators) {
    const char *list = "sxmut list --format diff " CONSTANTS " -m %s \"$ROOT\"/corpus "
                       "\"$ROOT\"/tests/cases/rules/values.rktd | sed -E 's/(#[0-9]+) [^ ]*:/\\1/'";
    const char *built_in = output_of(
        list, "replace-constants/similar,replace-constants/type-level,comparison-op-swap");
    assert_contains(built_in, "123456789012345678901234567891");
    require(strcmp(output_of(list, "similar,type-level,comparisons"), built_in) == 0,
            "they differ");
}

TEST(one_way_swaps_come_before_two_way_ones) {
    write_scratch("r.rkt", "(define-id-mutator m [a #:<-> b] [a #:-> c] [a #:-> a])");
    ck_assert_str_eq(output_of("for i in 0 1 2; do sxmut apply --rules r.rkt m a $i; done"),
                     "(mutated c 1)\n(mutated b 2)\n(mutated a 2)\n");
}

TEST(own_mutators_follow_the_default_set_in_the_order_of_their_definitions) {
    write_scratch("my rules/1.rkt",
                  "\xEF\xBB\xBF#lang racket\r\n(require mutate)\r\n(provide z)\r\n"
                  "(define-id-mutator z [and #:-> z])\r\n"
                  "(define-id-mutator b [and #:-> b])");
    write_scratch("2.rkt", "(define-id-mutator a [and #:-> a])");
    const char *list = "echo and | sxmut list --rules 'my rules/1.rkt' --rules 2.rkt %s - | "
                       "cut -d' ' -f3 | xargs";
    ck_assert_str_eq(output_of(list, ""), "boolean-op-swap: z: b: a:\n");
    ck_assert_str_eq(output_of(list, "-m -b"), "boolean-op-swap: z: a:\n");
    ck_assert_str_eq(output_of(list, "-m a,z"), "a: z:\n");
}

TEST(matched_parts_keep_their_text) {
    ck_assert_str_eq(mutant_of("({~datum if} c t e) #'(if c e t)", "[if a ; why\n  #x10\n  'b]"),
                     "[if a ; why\n  'b\n  #x10]");
    ck_assert_str_eq(mutant_of("(f (g [x e]) b) #'(f (g [x b]) (h e))", "(f (g [x 1.50]) {k #xF})"),
                     "(f (g [x {k #xF}]) (h 1.50))");
    ck_assert_str_eq(mutant_of("(f a b ...) #'(g b ... a a)", "(f #e1.0 x #|and|# y)"),
                     "(g x #|and|# y #e1.0 #e1.0)");
    ck_assert_str_eq(mutant_of("(f a b ...) #'(f b ...)", "[f 1 ; one\n 2]"), "[f ; one\n 2]");
}

TEST(an_id_names_the_same_mutant_after_edits_elsewhere) {
    write_scratch("a.rkt", "(format \"~a\" (if (first x) 1 2))\n");
    const char *ids = output_of("sxmut list " EXAMPLE " -m -default --format csv a.rkt | "
                                "grep -Eo 'm[0-9a-f]{16}' | xargs");
    ck_assert_uint_eq(strlen(ids), 6 * 18);
    const char *by_index =
        output_of("for i in {0..5}; do sxmut show " EXAMPLE " -m -default a.rkt $i; done");
    assert_contains(by_index, "(format ");
    output_of("sed -i '1i (if 1 2 3)' a.rkt; (echo; cat \"$ROOT\"/docs/examples/rules.rkt) >r.rkt");
    ck_assert_str_eq(
        output_of("for id in %s do sxmut show --rules r.rkt a.rkt $id | tail -1; done", ids),
        by_index);
}

TEST(a_rule_is_explained_with_its_definition_and_an_example) {
    assert_contains(output_of("sxmut mutators " EXAMPLE " if-swap"),
                    "rules.rkt:15\n\n    (define-simple-mutator (if-swap stx)\n"
                    "      #:pattern ({~datum if} c t e)\n      #'(if c e t))\n\n"
                    "       (if c t e)\n    => (if c e t)\n");
    assert_contains(output_of("sxmut mutators " EXAMPLE " scale-number"), "   5\n    => 50\n");
    assert_contains(output_of("sxmut mutators " EXAMPLE " list-end-swap"), "last -> first");
    assert_contains(output_of("sxmut mutators " EXAMPLE), "\nformat-argument-drop  ");
}

TEST(the_engine_is_told_which_nodes_a_rule_can_match) {
    const char *text = "(define-simple-mutator (a s) #:pattern ({~datum if} c t e) #'c)"
                       "(define-simple-mutator (b s) #:pattern"
                       "  ({~and h {~or {~literal let} {~datum let*}}} . _) #'h)"
                       "(define-constant-mutator (c v) [(? even?) #:-> 1] [\"\" #:-> 1])"
                       "(define-form (my-if test a b))";
    sx_error error;
    rule_file file;
    ck_assert(load_rules(sx_read_text("r", text_of(text), SX_RACKET, &error), NULL, &file, &error));
    ck_assert_str_eq(file.mutators.items[0]->heads, "if");
    ck_assert_str_eq(file.mutators.items[1]->heads, "let let*");
    ck_assert_uint_eq(file.mutators.items[0]->kinds | file.mutators.items[1]->kinds, 0);
    ck_assert_uint_eq(file.mutators.items[2]->kinds, SX_KIND(SX_NUMBER) | SX_KIND(SX_STRING));
    ck_assert_uint_eq(file.form_rows.count, 1);
}

static void assert_refused(const char *options, const char *message) {
    outcome result = shell("echo 0 | sxmut count %s -", options);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, message);
}

TEST(bad_rule_files_end_the_command) {
    write_scratch("r.rkt", "(define-constant-mutator (m v) [_ #:-> (/ v)])");
    assert_refused("--rules none.rkt", "none.rkt: ");
    assert_refused("--rules r.rkt --rules r.rkt", "r.rkt:1:27: there is already a mutator named");
    assert_refused("--rules r.rkt", "r.rkt:1:40: `m` fails at stdin:1:1: (/ 0) is undefined\n");
}

TEST(the_example_plugin_works) {
    build_plugin("\"$ROOT\"/docs/examples/plugin.c", "plugin.so");
    write_scratch("r.rkt", "(define-simple-mutator (m stx) #:pattern (_ n) #'n)");
    assert_contains(
        output_of("echo '(in-range n)' | sxmut list --plugin plugin.so --rules r.rkt -"),
        "stdin:1:11: #0 range-end: n -> (add1 n)\n"
        "stdin:1:11: #1 range-end: n -> (sub1 n)\nstdin:1:1: #2 m: ");
    assert_contains(output_of("sxmut mutators --plugin \"$PWD\"/plugin.so range-end"),
                    "=> (in-range 1 (add1 n))");
    assert_refused("--plugin plugin.so --plugin ./plugin.so",
                   "./plugin.so: there is already a mutator named `range-end`\n");
}

TEST(bad_plugins_end_the_command) {
    write_scratch("empty.c", "int nothing;");
    write_scratch("idle.c",
                  "#include <sxmut.h>\n"
                  "static const sx_mutator idle = {.name = \"idle\"};\nSX_REGISTER(idle)");
    build_plugin("empty.c", "empty.so");
    build_plugin("idle.c", "idle.so");
    assert_refused("--plugin none.so", "none.so: ");
    assert_refused("--plugin empty.c", "empty.c: cannot be loaded as a plug-in");
    assert_refused("--plugin empty.so", "empty.so: registers no mutator");
    assert_refused("--plugin idle.so", "idle.so: `idle` has neither `mutate` nor `swaps`\n");
}
