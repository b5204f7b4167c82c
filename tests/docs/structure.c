/* What the manual says of the tree holds. */
#include "support/shell.h"

/* Shell code that lists each include of src/ as "folder/file.c folder/other.h". */
#define INCLUDES                                                                                   \
    "cd \"$ROOT/src\"; grep -r --include='*.[ch]' '^#include \"' * | tr -d '\"' | sed "            \
    "'s/:#include//'"

TEST(each_part_includes_only_those_above_it_in_the_table) {
    ck_assert_str_eq(
        output_of("cd \"$ROOT\"; allowed=sxmut.h\n"
                  "parts=$(sed -n 's/^| `src.\\([a-z]*\\).` .*/\\1/p' docs/architecture.md)\n"
                  "diff <(sort <<<\"$parts\") <(cd src; ls -d */ | tr -d / | sort)\n"
                  "for part in $parts; do\n"
                  "  allowed=\"$allowed|$part/\"\n"
                  "  (" INCLUDES ") | grep \"^$part/\" | grep -Ev \" ($allowed)\"\n"
                  "done\n"
                  "grep '^#include \"' mutators/* | grep -Ev '\"(sxmut|shapes|swaps).h\"'; true"),
        "");
}

/* A module is a C file with its header. A header alone only declares what several files share, so
 * it may lead back to them, but never to itself. tsort fails on a cycle, and names it. */
TEST(no_files_or_modules_include_each_other_in_a_cycle) {
    assert_contains(output_of(INCLUDES " | tsort"), "run/run.c\n");
    assert_contains(
        output_of(INCLUDES " | while read -r from to; do"
                           "  [ ! -e ${from%%.?}.c ] || echo ${from%%.?} ${to%%.?}; done | tsort"),
        "run/run\n");
}

TEST(only_the_table_of_languages_includes_one) {
    ck_assert_str_eq(output_of(INCLUDES " | grep ' racket/' | grep -v ^racket/"),
                     "cli/request.c racket/racket.h\n");
}

/* A C file with a header of its own leaves that sentence to the header. */
TEST(each_file_opens_with_its_job) {
    ck_assert_str_eq(output_of("cd \"$ROOT\"; for file in $(find src -name '*.[ch]'); do\n"
                               "  [[ $file = *.c && -e ${file%%c}h ]] || head -1 $file | grep -q "
                               "'^/\\* ' || echo $file\n"
                               "done"),
                     "");
}

TEST(every_link_leads_to_a_file_and_a_heading) {
    ck_assert_str_eq(
        output_of(
            "cd \"$ROOT\"; for page in README.md corpus/README.md docs/*.md; do\n"
            "  sed '/^```/,/^```/d; /^    /d; s/`[^`]*`//g' $page | grep -o '](\\([^):]*\\))' |\n"
            "  tr -d '])(' | while IFS=# read -r file heading; do\n"
            "    target=$(dirname $page)/${file:-$(basename $page)}\n"
            "    test -e $target && { test -z \"$heading\" ||\n"
            "      sed -n 's/^##* //p' $target | tr 'A-Z ' a-z- | tr -cd 'a-z0-9\\n-' |\n"
            "      grep -qx -- \"$heading\"; } || echo \"$page: $file#$heading\"\n"
            "  done\n"
            "done"),
        "");
}
