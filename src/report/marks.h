/* Finds the code that a report marks for a mutant. */
#ifndef REPORT_MARKS_H
#define REPORT_MARKS_H

#include "results/results.h"

typedef struct {
    const sx_source *source; /* It has no forms if the text no longer reads. */
    const uint32_t *units;   /* These are the text's utf16_offsets. */
} marked_file;

marked_file *file_to_mark(const file_results *file);

/* Gives the bytes of the code that the mutant replaces, moves or removes. An insertion has none. */
sx_span marked_span(const marked_file *file, const record *record);

#endif
