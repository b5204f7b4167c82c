/* The commands that make mutants, as a user types them. */
#include "support/shell.h"

#define ABS "#lang racket\n; é\n(define (abs n)\n  (if (< n 0) (- n) n))\n"

static void assert_fails(outcome result, int status, const char *message) {
    assert_contains(result.err, message);
    ck_assert_int_eq(result.status, status);
}

TEST(apply_counts_as_the_library_does) {
    ck_assert_str_eq(output_of("sxmut apply swap-arguments '(f x 2 #t)' 1"),
                     "(mutated (f #t 2 x) 2)\n");
    ck_assert_str_eq(output_of("sxmut apply arithmetic-op-swap - 0"), "(mutated + 1)\n");
    ck_assert_str_eq(output_of("sxmut apply arithmetic-op-swap - 9"), "(mutated - 1)\n");
}

TEST(enumerate_and_read_take_standard_input) {
    ck_assert_str_eq(output_of("printf '#lang racket\\n(car x)' | sxmut enumerate -"),
                     "(mutated (module stdin racket (#%module-begin (cdr x))) 1)\n");
    ck_assert_str_eq(output_of("echo \"[a . < . b] 'c\" | sxmut read -"), "(< a b)\n(quote c)\n");
}

TEST(list_writes_each_format) {
    write_scratch("abs.rkt", ABS);
    const char *list = "sxmut list ./abs.rkt -m comparison-op-swap --index 0";
    ck_assert_str_eq(output_of("%s", list), "abs.rkt:4:8: #0 comparison-op-swap: < -> <=\n");
    ck_assert_str_eq(
        output_of("%s --format jsonl | sed 's/m[0-9a-f]\\{16\\}/ID/'", list),
        "{\"file\":\"abs.rkt\",\"index\":0,\"id\":\"ID\",\"mutator\":\"comparison-op-swap\","
        "\"form\":\"abs\",\"line\":4,\"column\":8,\"description\":\"< -> <=\",\"original\":\"<\","
        "\"replacement\":\"<=\",\"edits\":[{\"start\":41,\"end\":42,\"text\":\"<=\"}]}\n");
    ck_assert_str_eq(
        output_of("sxmut list abs.rkt -m arithmetic-op-swap --format=csv | cut -d, -f4-"),
        "mutator,form,line,column,description,original,replacement\n"
        "arithmetic-op-swap,abs,4,16,'- -> +,'-,'+\n");
    assert_contains(output_of("%s --format diff", list), "\n+  (if (<= n 0) (- n) n))\n");
}

TEST(show_takes_an_index_or_an_id_and_says_no_past_the_end) {
    write_scratch("abs.rkt", ABS);
    const char *mutant = "#lang racket\n; é\n(define (abs n)\n  (if (< n 0) (+ n) n))\n";
    ck_assert_str_eq(output_of("sxmut show abs.rkt 0 -m arithmetic-op-swap"), mutant);
    ck_assert_str_eq(output_of("sxmut show abs.rkt $(sxmut list abs.rkt -m arithmetic-op-swap "
                               "--format csv | tail -1 | cut -d, -f3)"),
                     mutant);
    assert_fails(shell("sxmut show abs.rkt 2 -m comparison-op-swap"), 1, "there are 2");
    assert_fails(shell("sxmut show abs.rkt m0000000000000000"), 1, "no mutant");
}

TEST(git_applies_every_diff_of_a_file_with_an_odd_name_and_odd_bytes) {
    write_scratch("a \"b\".rkt",
                  "\xEF\xBB\xBF(define (f)\r\n\t(g \"\xE9\"\r\n 1) (+ a\n\n\n\n\n\n\n\n\n b))");
    ck_assert_str_eq(
        output_of("f='a \"b\".rkt'; cp \"$f\" original; n=$(sxmut count \"$f\")\n"
                  "for ((i = 0; i < n; i++)); do\n"
                  "  sxmut show \"$f\" $i >wanted; sxmut show \"$f\" $i --diff >diff\n"
                  "  git apply diff && cmp wanted \"$f\" && cp original \"$f\" || exit\n"
                  "done; echo $n"),
        "11\n");
}

TEST(git_applies_a_diff_however_the_path_is_spelt) {
    const char *paths[] = {"$PWD/lib/a.rkt", "lib/../lib/a.rkt", "../p/lib/a.rkt", "to-lib/a.rkt",
                           "to-a.rkt"};
    const char *commands[] = {"show $path 0 --diff", "list $path --format diff"};
    output_of("git init -q .; mkdir -p p/lib; ln -s lib p/to-lib; ln -s lib/a.rkt p/to-a.rkt");
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        for (size_t k = 0; k < COUNT_OF(commands); k++) {
            write_scratch("p/lib/a.rkt", "(car x)\n");
            ck_assert_str_eq(
                output_of("cd p; path=%s; sxmut %s 2>../notes | git apply; cat ../notes lib/a.rkt",
                          paths[i], commands[k]),
                "(cdr x)\n");
        }
}

TEST(the_diff_of_a_file_outside_the_current_folder_says_where_it_applies) {
    const char *rows[][2] = {{"mkdir sub", "/\n"}, {"git init -q .", output_of("pwd -P")}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_scratch("a.rkt", "(car x)\n");
        outcome result = shell("%s; cd sub; sxmut show ../a.rkt 0 --diff >../diff", rows[i][0]);
        ck_assert_str_eq(result.err, format("sxmut: apply this diff in %s", rows[i][1]));
        output_of("exec <diff; cd %s git apply", rows[i][1]);
        ck_assert_str_eq(output_of("cat a.rkt"), "(cdr x)\n");
    }
}

TEST(a_bad_file_is_named_with_its_place_and_the_others_are_still_counted) {
    write_scratch("p/a.rkt", "(define (f)\n  (g 1]");
    write_scratch("p/b.rkt", "(car x)");
    write_scratch("p/c.rkt", "#lang scribble/manual\n@title{(}");
    write_scratch("p/compiled/d.rkt", "(car x)");
    write_scratch("p/.hidden/e.rkt", "(car x)");
    outcome result = shell("sxmut count p");
    ck_assert_str_eq(result.out, "1\n");
    assert_fails(result, 2, "p/a.rkt:2:7: expected `)` to close the `(` at 2:3, found `]`");
    result = shell("rm p/a.rkt; sxmut count p");
    assert_fails(result, 0, "p/c.rkt: skipped: this is a Scribble document");
    assert_fails(shell("sxmut count p/c.rkt"), 2, "Scribble");
    assert_fails(shell("sxmut count absent.rkt"), 2, "absent.rkt: No such file");
}

TEST(bad_usage_names_the_nearest) {
    assert_fails(shell("sxmut lsit"), 2, "the nearest is `list`");
    assert_fails(shell("sxmut list --formt csv ."), 2, "the nearest is `--form");
    assert_fails(shell("sxmut list -m begin-dorp ."), 2, "the nearest is `begin-drop`");
    assert_fails(shell("sxmut list --format xml ."), 2, "takes one of");
    assert_fails(shell("sxmut count -j 0 ."), 2, "--jobs");
}

TEST(every_command_has_help_with_examples) {
    assert_contains(output_of("sxmut --version"), SX_VERSION);
    assert_contains(
        output_of(
            "for name in $(sxmut --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\).*/\\1/p'); do\n"
            "  sxmut $name --help | sed -n '/^Examples/,$p' | grep -q \"sxmut $name\" && echo "
            "$name || exit\n"
            "done"),
        "enumerate\n");
}

TEST(output_is_the_same_for_every_number_of_jobs_and_locale) {
    output_of("list() { sxmut list -m all --format jsonl \"$@\" \"$ROOT/corpus\"; }\n"
              "list -j 1 >one && test -s one && LC_ALL=C.UTF-8 list -j 7 | cmp - one");
}

TEST(a_closed_pipe_ends_a_huge_listing_quietly_and_a_full_disk_does_not) {
    outcome result = shell("echo \"(list $(seq 100000))\" >long.rkt; cp long.rkt other.rkt\n"
                           "sxmut list -j 2 . | head -1");
    ck_assert_str_eq(result.out, "long.rkt:1:7: #0 swap-arguments: 1 <-> 2\n");
    ck_assert_str_eq(result.err, "");
    assert_fails(shell("sxmut list long.rkt >/dev/full"), 2, "No space left");
}

TEST(a_path_may_start_with_a_dash) {
    write_scratch("-a.rkt", "(car x)");
    ck_assert_str_eq(output_of("sxmut list -- -a.rkt"),
                     "-a.rkt:1:2: #0 data-accessor-swap: car -> cdr\n");
    ck_assert_str_eq(output_of("sxmut show ./-a.rkt 0"), "(cdr x)");
}

TEST(a_setting_takes_several_values_if_its_help_says_that_it_may_be_repeated) {
    const char *repeatable = "allow-write exclude exclude-test faulty form plugin rules test\n";
    ck_assert_str_eq(
        output_of("sxmut run --help | sed -n 's/^  --\\([a-z-]*\\).*; may be repeated$/\\1/p' |"
                  "sort | xargs"),
        repeatable);
    for (sx_text name; next_word(&repeatable, &name);) {
        write_scratch("sxmut.rktd", format("(%s a b) (out a b)", string_of(name)));
        assert_fails(shell("sxmut run"), 2, "`out` takes one value");
    }
}
