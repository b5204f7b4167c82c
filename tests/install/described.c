/* The man page and the completions, which are made from the command table. */
#include "support/shell.h"

#define DESCRIBED "\"$ROOT\"/" BUILD_FOLDER "/described/"
#define COMMANDS "$(sxmut --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\).*/\\1/p')"

SLOW_TEST(the_man_page_renders_without_warnings_and_has_every_option) {
    outcome page = shell("groff -man -ww -Tutf8 -P-cbou " DESCRIBED "man | tee page");
    ck_assert_str_eq(page.err, "");
    assert_contains(page.out, "sxmut regex '^\\d+[a-f]?$'");
    assert_contains(page.out, "-m, --mutators LIST\n");
    ck_assert_str_eq(
        output_of("for command in " COMMANDS "; do echo \"sxmut $command\"\n"
                  "  sxmut $command --help | grep -Eo '^  (-., )?--[a-z-]+' | cut -c3-; done |\n"
                  "sort -u | tee wanted | while read -r text; do\n"
                  "  grep -Eq -e \"^ +$text( |\\$)\" page || echo \"$text\"; done"),
        "");
    assert_contains(output_of("cat wanted"), "--plugin\n");
}

static const struct {
    const char *typed, *completed;
} lines[] = {
    {"enu\t", "enumerate"},
    {"help enu\t", "help enumerate"},
    {"list --plu\t", "list --plugin"},
    {"list --format js\t", "list --format jsonl"},
    {"list --format=js\t", "list --format=jsonl"},
    {"regex --syntax pc\t", "regex --syntax pcre"},
    {"count --top-level define/\t", "count --top-level define/contract-body"},
    {"list -m code,-begin-d\t", "list -m code,-begin-drop"},
    {"list -m -begin-d\t", "list -m -begin-drop"},
    {"mutators complex-t\t", "mutators complex-type->Any"},
    {"show my\t", "show my file.rkt"},
    {"list --prune --rules my\t", "list --prune --rules my file.rkt"},
    {"list --prune my\t", "list --prune my file.rkt"},
    {"export --out fo\tx", "export --out folder/x"},
    {"list --jobs my\t", "list --jobs my"},
};

/* Types each line into the shell on a terminal, where `sxmut` only notes its arguments. */
static void assert_completes(const char *shell_command, const char *setup) {
    buffer keys = {0}, expected = {0};
    put_format(&keys, "%s; sxmut() { echo \"${*%%=}\" >>noted; }\n", setup);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        put_format(&keys, "sxmut %s\n", lines[i].typed);
        put_format(&expected, "%s\n", lines[i].completed);
    }
    write_scratch("keys", format("%sexit\n", keys.bytes));
    output_of("mkdir folder functions; touch 'my file.rkt' for.rkt\n"
              "cp " DESCRIBED "zsh functions/_sxmut; cp " DESCRIBED "bash sxmut.bash\n"
              "HOME=$PWD SHELL=/bin/sh TERM=dumb INPUTRC=/dev/null script -qc '%s' /dev/null <keys",
              shell_command);
    ck_assert_str_eq(output_of("cat noted"), expected.bytes);
}

SLOW_TEST(bash_completes) { assert_completes("bash --norc", "source sxmut.bash"); }

SLOW_TEST(zsh_completes) {
    assert_completes("zsh -f", "fpath=($PWD/functions $fpath); autoload compinit; compinit -u -D");
}
