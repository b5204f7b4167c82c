/* What the manual says of the tree holds. */
#include "support/shell.h"

TEST(each_part_includes_only_those_above_it_in_the_table) {
    ck_assert_str_eq(
        output_of("cd \"$ROOT\"; allowed=sxmut.h\n"
                  "parts=$(sed -n 's/^| `src.\\([a-z]*\\).` .*/\\1/p' docs/architecture.md)\n"
                  "diff <(sort <<<\"$parts\") <(cd src; ls -d */ | tr -d / | sort)\n"
                  "for part in $parts; do\n"
                  "  allowed=\"$allowed|$part/\"\n"
                  "  grep '^#include \"' src/$part/*.[ch] | grep -Ev \"\\\"($allowed)\"\n"
                  "done\n"
                  "grep '^#include \"' mutators/* | grep -Ev '\"(sxmut|shapes).h\"'; true"),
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
