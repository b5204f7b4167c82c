/* Writes mutants, results and the catalogue of mutators in each format. */
#ifndef REPORT_FORMATS_H
#define REPORT_FORMATS_H

#include "results/results.h"

/* summary.c */

/* Writes the mutant's place, status and description. */
void put_mutant_line(buffer *out, const file_results *file, const result *mutant, bool in_colour);
/* Writes that line, then the lines that the mutant changes. */
void put_mutant_text(buffer *out, const file_results *file, const result *mutant, bool in_colour);

/* Prints a survivor above the progress bar, as soon as it is known. */
void show_survivor(const file_results *file, const result *mutant);
void put_survivors(buffer *out, const results *results, bool in_colour);

/* Gives NULL unless a stratified sample has a score. */
const char *weighted_sentence(const results *results);
void put_score_lines(buffer *out, const results *results, bool in_colour);
/* Writes a matrix's findings, the lines that no test reaches, the score by file, and how to look
 * into a survivor. */
void put_conclusion(buffer *out, const results *results, bool in_colour);
/* Writes the gaps, and then that. */
void put_full_text(buffer *out, const results *results, bool in_colour);

/* gap_text.c */

/* Writes each gap with its cause, its mutants and its check. */
void put_all_gaps(buffer *out, const results *results, bool in_colour);
/* Writes those that are not accepted, without their mutants. */
void put_open_gaps(buffer *out, const results *results, bool in_colour);
/* Writes only the gaps that have a check, without their mutants. Without any it writes nothing. */
void put_suggested_gaps(buffer *out, const results *results, bool in_colour);
/* Writes the first few new ones likewise, and the commands that give more. */
void put_top_gaps(buffer *out, const results *results, bool in_colour);

/* score_table.c */

typedef struct {
    const char *name;
    status_counts counts;
    const char *problem;        /* stands in place of the figures; or NULL */
    uint64_t checks, set_aside; /* a student's, against a solution; else 0 */
} score_row;

typedef ARRAY(score_row) score_rows;

/* A column that would hold only zeros is left out. */
void put_score_table(buffer *out, const char *heading, score_rows rows, bool in_colour);

/* Gives the score, as in "87.5", never rounded to "100.0" or "0.0". There must be a score. */
const char *score_digits(const status_counts *counts);

/* listing.c */

/* Writes file:line:column: #index mutator: description */
void put_record_text(buffer *out, const record *record);

#define RECORD_CSV_HEADER "file,index,id,mutator,form,line,column,description,original,replacement"
void put_record_csv(buffer *out, const record *record);

void put_results_jsonl(buffer *out, const results *results);
/* Adds the field "entry" to each line, unless `entry` is NULL. */
void put_entry_jsonl(buffer *out, const results *results, const char *entry);

void put_results_csv(buffer *out, const results *results);

/* Gives "file: name", or whichever the test has; "file:line" for a check named by its place. */
const char *test_title(test_identity test);

/* entries.c */

void put_entries_text(buffer *out, entry_list entries, bool in_colour);
void put_entries_csv(buffer *out, entry_list entries);
/* Writes a line for every mutant of every entry. */
void put_entries_jsonl(buffer *out, entry_list entries);

/* study.c */

void put_study(buffer *out, const results *results);
void put_entries_study(buffer *out, entry_list entries);

/* matrix.c */

/* Writes a row for each mutant that counts in the score, and a column for each test. */
void put_matrix_csv(buffer *out, const results *results);

/* Lists the subsuming mutants, a small set of tests, and the tests with no kill of their own. */
void put_matrix_findings(buffer *out, const results *results);

/* catalogue.c */

void put_summaries(buffer *out, sx_mutators mutators);
void put_catalogue(buffer *out);
void put_explanation(buffer *out, const sx_mutator *mutator);

/* Writes the text of docs/mutators.md. */
void put_reference_page(buffer *out);

/* html.c */

void put_html_report(buffer *out, const results *results);

/* stryker.c */

void put_stryker_report(buffer *out, const results *results);

/* github.c */

void put_github_annotations(buffer *out, const results *results);

/* markdown.c */

void put_markdown_report(buffer *out, const results *run);

/* sarif.c */

void put_sarif_report(buffer *out, const results *results);

/* gitlab.c */

void put_gitlab_report(buffer *out, const results *results);

#endif
