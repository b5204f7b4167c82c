/* Shows what a command is doing: notes on standard error and, on a terminal, a bar below them.
 * Off a terminal a run writes its stage or bar as a line every 30 seconds. Any thread may call
 * these. */
#ifndef OS_PROGRESS_H
#define OS_PROGRESS_H

#include "base/text.h"

#define CLEAR_LINE "\r\033[K"

/* Says in a few words what is going on, where there is nothing to count. */
void show_stage(const char *stage);

typedef struct {
    uint64_t total, done, detected, missed;
} bar_counts;

void show_mutant_bar(bar_counts so_far);
/* A quick job ends before this bar is shown. */
void show_file_bar(const char *activity, size_t total);
/* Counts one more file or mutant as done. */
void advance_bar(bool is_detected, bool is_missed);

/* Takes the bar or stage away. */
void hide_progress(void);

/* The label stands before each note, stage and bar, as a student's name does. NULL removes it. */
void set_progress_label(const char *label);

/* Writes a line of its own, after "sxmut: ". */
void note(const char *template, ...) PRINTF_LIKE(1);

/* Writes whole lines, which stay above the bar. */
void print_above_progress(int descriptor, sx_text lines);

/* From now on SIGINT and SIGTERM leave a tidy terminal, and this line, which is a literal. */
void explain_interruptions(const char *line);

#endif
