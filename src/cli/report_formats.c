#include "cli/report_formats.h"

#include <unistd.h>

#include "grading/pages.h"
#include "os/colour.h"
#include "report/formats.h"

const option report_format_options[] = {
    {"format", "text|jsonl|csv|html|stryker|github|matrix|study|markdown|sarif|gitlab|gradescope",
     .help = "how to write the results"},
    {0},
};

static void put_text_report(buffer *out, const results *results) {
    put_full_text(out, results, wants_colour(STDOUT_FILENO));
}

static void put_matrix(buffer *out, const results *results) {
    if (!results->has_matrix)
        quit_with(&(sx_error){.message = "this run has no kill matrix: run it with --matrix"});
    put_matrix_csv(out, results);
}

static void put_entry_table(buffer *out, entry_list entries) {
    put_entries_text(out, entries, wants_colour(STDOUT_FILENO));
}

const report_format report_formats[] = {
    {put_text_report, put_entry_table},
    {put_results_jsonl, put_entries_jsonl},
    {put_results_csv, put_entries_csv},
    {put_html_report, NULL},
    {put_stryker_report, NULL},
    {put_github_annotations, NULL},
    {put_matrix, NULL},
    {put_study, put_entries_study},
    {put_markdown_report, NULL},
    {put_sarif_report, NULL},
    {put_gitlab_report, NULL},
    {put_gradescope, NULL},
};
