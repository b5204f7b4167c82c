/* Each results-N.db holds results in format N, and is never to be made again. */
#include "support/runs.h"

#define STORED "mkdir -p sxmut.out; cp \"$ROOT/tests/released/results-1.db\" sxmut.out/results.db;"
/* The first release's JSON had no gaps. */
#define WITHOUT_GAPS "sed -E 's/,\"gap\":[0-9]+,\"cause\":\"[a-z-]+\"//'"

TEST(a_stored_database_is_read_whole) {
    ck_assert_str_eq(output_of(STORED
                               "for format in jsonl matrix; do sxmut report --format $format;"
                               "done | " WITHOUT_GAPS " >now; sxmut report count.rkt 6 >>now;"
                               "sxmut report grades.rkt 5 >>now;"
                               "diff \"$ROOT/tests/released/results-1.txt\" now; :"),
                     "");
    assert_contains(output_of("sxmut report --format stryker"), "\"coveredBy\":[\"");
    assert_contains(output_of("sxmut report --format stryker"), "caf\xC3\xA9");
    output_of("cmp \"$ROOT/tests/released/results-1.db\" sxmut.out/results.db");
}

TEST(a_run_goes_into_it_and_keeps_its_verdicts) {
    write_guile_project("");
    output_of(STORED
              "sqlite3 sxmut.out/results.db 'UPDATE verdicts SET used_at = 1e12';" RUN GUILE);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    ck_assert_str_eq(output_of("sqlite3 sxmut.out/results.db 'SELECT count(*) FROM verdicts'"),
                     "14\n");
}

TEST(a_run_brings_it_to_the_present_format_with_nothing_compared_or_suggested) {
    write_guile_project("");
    output_of(STORED
              "sqlite3 sxmut.out/results.db 'UPDATE verdicts SET used_at = 1e12';" RUN GUILE);
    ck_assert_str_eq(output_of("sqlite3 sxmut.out/results.db 'PRAGMA user_version;"
                               "SELECT DISTINCT comparison IS NULL, differs_in FROM verdicts;"
                               "SELECT count(*) FROM suggestions'"),
                     "3\n1|[]\n0\n");
}

TEST(format_2_gives_its_causes_and_checks) {
    ck_assert_str_eq(
        output_of("mkdir sxmut.out;"
                  "cp \"$ROOT/tests/released/results-2.db\" sxmut.out/results.db;"
                  "sxmut report --format jsonl | grep '\"index\":45,' | grep -o '\"cause.*'"),
        "\"cause\":\"not-checked\",\"differs_in\":["
        "{\"file\":\"grades-test.rkt\",\"name\":\"grades-test.rkt:10\"},"
        "{\"file\":\"grades-test.rkt\",\"name\":\"grades-test.rkt:14\"}]}\n");
    assert_contains(output_of("sxmut report --format jsonl"),
                    "\"survived\",\"gap\":2,\"cause\":\"same-value\"}");
    assert_contains(output_of("sxmut report"),
                    "  Add to grades-test.rkt:\n    (check-equal? (with-bonus 99 2) 100)\n");
}

TEST(format_3_gives_its_weights_and_the_stored_entries_accept_its_survivors) {
    assert_contains(
        output_of("mkdir sxmut.out; stored=\"$ROOT/tests/released\";"
                  "cp \"$stored/results-3.db\" sxmut.out/results.db;"
                  "cp \"$stored/accepted-1.rktd\" sxmut-accepted.rktd; sxmut report --fail-on-new"),
        "Weighted by its 3 strata of 60 mutants, the score is 93.7%. The 95% confidence "
        "interval is 77.2% to 98.5%.\nUndetected: 0 new, 2 accepted\n");
    assert_contains(output_of("sxmut report grades.rkt 11"), "Accepted: the same at 100\n");
}

TEST(a_newer_foreign_or_damaged_one_is_refused_and_left_alone) {
    const char *cases[][2] = {
        {"sqlite3 $db 'PRAGMA user_version = 99'", "version 99, which needs a newer sxmut"},
        {"sqlite3 $db 'PRAGMA application_id = 0'", "holds no results of sxmut"},
        {"truncate -s 20000 $db", "malformed"},
        {"seq 999 >$db", "not a database"},
    };
    write_guile_project("");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        output_of(STORED "db=sxmut.out/results.db; %s; cp $db ../before", cases[i][0]);
        assert_contains(notes_of(2, "sxmut report"), cases[i][1]);
        assert_contains(notes_of(2, RUN GUILE), cases[i][1]);
        output_of("cmp ../before sxmut.out/results.db");
    }
}

TEST(a_mutant_that_does_not_fit_its_file_is_refused) {
    const char *changes[] = {"UPDATE edits SET stop = 99999", "UPDATE edits SET start = stop + 1",
                             "UPDATE mutants SET line = 99999999"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        output_of(STORED "sqlite3 sxmut.out/results.db '%s'", changes[i]);
        assert_contains(notes_of(2, "sxmut report --format stryker"), "results.db: is damaged");
    }
    assert_contains(output_of(STORED "sqlite3 sxmut.out/results.db 'DELETE FROM edits';"
                                     "sxmut report --format stryker"),
                    "\"replacement\":\"\"");
}

TEST(the_manual_has_every_column) {
    const char *page = read_whole("docs/results.md").bytes;
    char *rest = (char *)output_of(
        "cat \"$ROOT\"/src/store/*.sql | sqlite3 all.db; sqlite3 all.db \"SELECT t.name, c.name"
        " FROM sqlite_schema t, pragma_table_info(t.name) c\"");
    ck_assert_str_ne(rest, "");
    while (*rest) {
        const char *section = strstr(page, format("### `%s`", strsep(&rest, "|")));
        ck_assert(section);
        const char *end = strstr(section + 1, "###"), *column = format("`%s`", strsep(&rest, "\n"));
        assert_contains(end ? string_of(text_between(section, end)) : section, column);
    }
}
