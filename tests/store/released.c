/* Opens the whole of each store and manifest in this folder, so a new release only adds files. */
#include "store/store.h"
#include "support/shell.h"

static char *fixtures(const char *pattern) {
    return (char *)output_of("ls \"$ROOT\"/tests/released/%s", pattern);
}

static void copy_store(const char *from, const char *to) {
    sx_error error;
    stored_run run;
    require(load_folder(from, &run, &error), "%s", error.message);
    store *source = open_store_to_read(from, &error), *copy = open_store(to, &error);
    require(source && copy, "%s", error.message);
    save_run(copy, &run);
    save_tests(copy, (test_list){run.results.tests.items, run.results.tests.count, 0});
    for (size_t i = 0; i < run.results.files.count; i++)
        for (size_t k = 0; k < run.results.files.items[i].mutants.count; k++) {
            uint64_t id = run.results.files.items[i].mutants.items[k].record.id;
            verdict verdict;
            if (load_verdict(source, id, &verdict))
                save_verdict(copy, id, &verdict);
        }
    require(close_store(source, &error) && close_store(copy, &error), "%s", error.message);
}

/* Gives a SELECT for each table. It skips the columns on when and by what a row was written, and
 * the tables that serve only a later run. */
static const char list_queries[] =
    "SELECT 'SELECT ' || group_concat(c.name) || ' FROM ' || t.name || ' ORDER BY 1, 2;'"
    " FROM sqlite_schema t, pragma_table_info(t.name) c"
    " WHERE t.type = 'table' AND c.name NOT IN ('used_at', 'version')"
    " AND t.name NOT IN ('anchors', 'run_basis', 'test_commands') GROUP BY t.name";

TEST(a_store_that_is_loaded_and_saved_again_has_lost_nothing) {
    for (char *rest = fixtures("results-*.db"); *rest;) {
        const char *fixture = strsep(&rest, "\n"), *home = output_of("printf %%s \"$PWD\"");
        output_of("rm -rf old new; mkdir old; cp '%s' old/results.db", fixture);
        copy_store(format("%s/old", home), format("%s/new", home));
        output_of(
            "set -eo pipefail; cmp '%s' old/results.db; sqlite3 old/results.db \"%s\" >queries\n"
            "rows() { sqlite3 -bail -quote $1/results.db <queries | sort >$1.rows; }\n"
            "rows old; rows new; grep -q killed old.rows; diff old.rows new.rows",
            fixture, list_queries);
    }
}

TEST(a_read_only_store_gives_every_format_and_every_mutant) {
    for (char *rest = fixtures("results-*.db"); *rest;)
        output_of("set -e; cd $(mktemp -dp .); mkdir sxmut.out; db=sxmut.out/results.db\n"
                  "cp '%s' $db; chmod -R a-w sxmut.out\n"
                  "for format in text jsonl csv html stryker github matrix; do\n"
                  "  sxmut report --format $format >$format; grep -q '[.]rkt' $format\n"
                  "done\n"
                  "sqlite3 $db 'SELECT path, id, mutator FROM mutants JOIN files USING (file)' \\\n"
                  "  | grep . >mutants\n"
                  "while IFS='|' read -r path id mutator; do\n"
                  "  for format in jsonl csv html stryker; do grep -q $id $format; done\n"
                  "  sxmut report $path $id >one; grep -q $mutator one\n"
                  "done <mutants",
                  strsep(&rest, "\n"));
}

TEST(every_line_of_a_manifest_replays_alone_by_file_and_index) {
    for (char *rest = fixtures("manifest-*.jsonl"); *rest;)
        output_of("set -e; line=$PWD/line made=$PWD/made manifest='%s'; cd \"$ROOT\"\n"
                  "while read -r text; do\n"
                  "  printf '%%s\\n' \"$text\" >$line\n"
                  "  file=$(cut -d'\"' -f4 $line) index=$(cut -d'\"' -f7 $line | tr -d :,)\n"
                  "  sxmut show --diff --manifest $line $file $index\n"
                  "done <\"$manifest\" >$made\n"
                  "test -s $made; cmp $made \"${manifest%%.jsonl}.diff\"",
                  strsep(&rest, "\n"));
}
