/* Writes what a teacher and the students read. Beside a solution, a student's page and Gradescope's
 * file hold only the student's own lines, the lessons, and fixed words. */
#ifndef GRADING_PAGES_H
#define GRADING_PAGES_H

#include "results/submission.h"

#define TEACHER_FOLDER "teacher"
#define MUTANTS_PAGE_NAME "mutants.html"

/* class_page.c */

/* Writes the class's page and each entry's. */
bool write_class_pages(const char *out, entry_list entries, sx_error *error);

/* entry_page.c */

/* The results must have their submission. */
bool write_entry_pages(const char *folder, const results *results, sx_error *error);

/* gradescope.c */

void put_gradescope(buffer *out, const results *results);

#endif
