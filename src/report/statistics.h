/* Writes the numbers of mutants by mutator, by file and by prune reason. */
#ifndef REPORT_STATISTICS_H
#define REPORT_STATISTICS_H

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    const char *name; /* NULL for a row to leave out */
    uint64_t mutants;
    uint64_t kept; /* how many of those pruning keeps */
} statistics_row;

typedef struct {
    const char *name; /* what its rows are, such as "file" */
    statistics_row *rows;
    size_t count;
} statistics_table;

typedef struct {
    statistics_row total;
    statistics_table tables[3];
} statistics;

void put_statistics_text(buffer *out, const statistics *statistics, bool with_bars, bool in_colour);
void put_statistics_csv(buffer *out, const statistics *statistics);
void put_statistics_json(buffer *out, const statistics *statistics);

#endif
