/* Writes the results.json that Gradescope takes from an autograder. The score is out of 100, and
 * each function is a test that is worth its share of the mutants. */
#include "grading/lessons.h"
#include "grading/markup.h"
#include "grading/pages.h"
#include "report/formats.h"
#include "report/json.h"

static void put_points(buffer *out, const char *key, uint64_t mutants, uint64_t of_all) {
    put_json(out, "%s:", key);
    put_format(out, "%.2f", of_all > 0 ? 100.0 * (double)mutants / (double)of_all : 0);
}

static sx_text overall_output(const results *results, const status_counts *counts) {
    const submission *entry = results->submission;
    buffer out = {0};
    if (entry && entry->problem)
        put_format(&out, "No score: %s.\n%s%s", entry->problem, entry->hint ? entry->hint : "",
                   entry->hint ? "\n" : "");
    else
        put_format(&out, "Your checks detect %ju of %s: programs with one small mistake each.\n",
                   detected_in(counts), counted(scored_in(counts), "mutant"));
    for (size_t i = 0; entry && i < entry->lines.count; i++)
        put_format(&out, "%s%s: %s\n",
                   entry->problem ? "" : "Set aside, as it fails on the solution: ",
                   place_words(entry->lines.items[i]), entry->lines.items[i].code);
    return buffer_text(&out);
}

static void put_test(buffer *out, const function_share *share, uint64_t of_all) {
    buffer advice = {0};
    put_format(&advice, "%ju of %s detected.\n", detected_in(&share->counts),
               counted(scored_in(&share->counts), "mutant"));
    for (size_t kind = 0; kind < TEST_KIND_COUNT; kind++)
        if (share->missed[kind] > 0)
            put_format(&advice, "%s\n", test_kinds[kind].advice);
    put_json(out, "\n{name:%s", share->name);
    put_points(out, "score", detected_in(&share->counts), of_all);
    put_points(out, "max_score", scored_in(&share->counts), of_all);
    put_json(out, "output:%s}", buffer_text(&advice).bytes);
}

void put_gradescope(buffer *out, const results *results) {
    const typeof(*results) none = {0};
    const typeof(*results) *scored =
        results->submission && results->submission->problem ? &none : results;
    status_counts counts = count_statuses(scored);
    share_list shares = shares_of(scored);
    sx_text output = overall_output(results, &counts);
    put_json(out, "{");
    put_points(out, "score", detected_in(&counts), scored_in(&counts));
    put_json(out, "output:%.*s,tests:[", JSON_TEXT(output));
    for (size_t i = 0; i < shares.count; i++)
        put_test(out, &shares.items[i], scored_in(&counts));
    put_json(out, "]}\n");
}
