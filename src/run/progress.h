/* What a run says while it works: notes on standard error and, on a terminal, a bar below them.
 * Any thread may call these. */
#ifndef RUN_PROGRESS_H
#define RUN_PROGRESS_H

#include "report/results.h"

/* What is going on before the mutants' turn, in a few words. */
void show_stage(const char *stage);

/* Starts the bar. `reused` are done already. */
void show_bar(const census *reused, uint64_t to_judge);
void advance_bar(mutant_status status);

/* Takes the bar or stage away. */
void hide_progress(void);

/* Stands before each stage and bar, such as a student's name; or NULL. */
void set_progress_label(const char *label);

/* A line of its own, after "sxmut: ". */
void note(const char *template, ...) PRINTF_LIKE(1);

/* Whole lines, which stay above the bar. */
void print_above_progress(int descriptor, sx_text lines);

/* From now on SIGINT and SIGTERM leave a tidy terminal, and a word on how to go on. */
void explain_interruptions(void);

#endif
