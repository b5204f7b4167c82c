/* export, and replay from its manifest. */
#include "support/shell.h"

static void export_example(void) {
    write_scratch("lib/a b.rkt", "(define (f x) (: y (+ 1)) (+ x \"\xE9\"))\n");
    output_of("sxmut export lib --out out -m arithmetic-op-swap,swap-arguments --top-level "
              "define-body --expressions untyped");
}

TEST(each_mutant_gets_a_file_and_the_output_is_not_searched) {
    export_example();
    ck_assert_str_eq(output_of("cat out/lib/*; wc -l <out/manifest.jsonl"),
                     "(define (f x) (: y (+ 1)) (+ \"\xE9\" x))\n"
                     "(define (f x) (: y (+ 1)) (- x \"\xE9\"))\n2\n");
    ck_assert_str_eq(output_of("sxmut list . | cut -d: -f1 | uniq"), "lib/a b.rkt\n");
    assert_contains(shell("sxmut export lib --out out").err, "is not empty");
}

TEST(a_source_above_the_current_folder_stays_inside_the_output) {
    write_scratch("a.rkt", "(car x)");
    ck_assert_str_eq(
        output_of("mkdir sub; cd sub; sxmut export ../a.rkt --out out; cat out/_up/a.0.rkt"),
        "(cdr x)");
}

TEST(a_manifest_replays_by_index_and_by_id) {
    export_example();
    output_of(
        "sxmut show --manifest out/manifest.jsonl './lib/a b.rkt' 1 | cmp - 'out/lib/a b.1.rkt'");
    output_of("sed 's/$/\\r/; 1s/^/\\xEF\\xBB\\xBF/' out/manifest.jsonl >saved\n"
              "sxmut show --manifest saved $(grep -om1 'm[0-9a-f]\\{16\\}' saved) | cmp - "
              "'out/lib/a b.0.rkt'");
    ck_assert_int_eq(shell("sxmut show --manifest out/manifest.jsonl 'lib/a b.rkt' 2").status, 1);
}

TEST(names_that_are_no_utf8_survive_a_manifest) {
    write_scratch("\xE8.rkt", "(car grave)");
    write_scratch("\xE9.rkt", "(car acute)");
    write_scratch("é.rkt", "(car utf8)");
    const char *manifest = output_of("sxmut export . --out out; cat out/manifest.jsonl");
    assert_contains(manifest, "{\"file\":\"\uFFFD.rkt\",");
    assert_contains(manifest,
                    ",\"path_bytes\":[233,46,48,46,114,107,116],\"path\":\"\uFFFD.0.rkt\","
                    "\"file_bytes\":[233,46,114,107,116],");
    ck_assert_str_eq(output_of("grep -c _bytes out/manifest.jsonl"), "2\n");
    ck_assert_str_eq(output_of("sxmut show --manifest out/manifest.jsonl \xE9.rkt 0"),
                     "(cdr acute)");
    ck_assert_str_eq(output_of("grep -o 'm[0-9a-f]\\{16\\}' out/manifest.jsonl |"
                               "xargs -n 1 sxmut show --manifest out/manifest.jsonl"),
                     "(cdr utf8)(cdr grave)(cdr acute)");
}

static void assert_refused(const char *manifest, const char *message) {
    outcome result = shell("sxmut show --manifest %s 'lib/a b.rkt' 0", manifest);
    assert_contains(result.err, message);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
}

TEST(a_replay_refuses_a_rule_that_makes_another_mutant) {
    const char *replay = "sxmut show --manifest out/manifest.jsonl --rules r.rktd a.rkt 0";
    output_of("echo '(cons 1 2)' >a.rkt && echo '(define-id-mutator own [cons #:-> list])' >r.rktd "
              "&& sxmut export a.rkt --rules r.rktd -m own --out out");
    ck_assert_str_eq(output_of("%s", replay), "(list 1 2)\n");
    output_of("sed -i s/list/vector/ r.rktd");
    assert_contains(output_of("%s 2>&1 || echo $?", replay), "plug-ins changed?\n2\n");
}

TEST(a_replay_refuses_what_it_cannot_vouch_for) {
    export_example();
    assert_refused("<(sed 's/\"format\":1/\"format\":2/' out/manifest.jsonl)",
                   "needs a later sxmut");
    assert_refused("<(sed 's/untyped/any/' out/manifest.jsonl)", "names another mutant");
    assert_refused("<(head -c 50 out/manifest.jsonl)", ":1:1: not a line of a manifest");
    const char *bytes[] = {"[]", "[0]", "[97,256]", "\"a\""};
    for (size_t i = 0; i < COUNT_OF(bytes); i++)
        assert_refused(format("<(sed 's/^{/{\"file_bytes\":%s,/' out/manifest.jsonl)", bytes[i]),
                       "file_bytes is no array of bytes");
    assert_refused("absent", "absent: No such file");
    output_of("echo '; more' >>'lib/a b.rkt'");
    assert_refused("out/manifest.jsonl", "lib/a b.rkt has changed");
}
