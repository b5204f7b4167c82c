/* The pieces that the pages of a class share. They have no script. */
#ifndef GRADING_MARKUP_H
#define GRADING_MARKUP_H

#include "results/submission.h"

/* Gives the text as HTML, for an element or a quoted attribute. */
const char *escaped(const char *text);

void start_page(buffer *out, const char *title);
bool finish_page(buffer *out, const char *path, sx_error *error);

/* Starts a table that scrolls on its own. `headings` is HTML. */
void start_table(buffer *out, const char *label, const char *headings);
void end_table(buffer *out);

/* Gives a bar that is filled to this share, from 0 to 1. */
const char *bar(double share, const char *class_name);

/* Gives "1 check" or "2 checks". */
const char *counted(uint64_t count, const char *noun);

/* Gives the place as the student's editor shows it, as plain text. */
const char *place_words(own_line at);

#endif
