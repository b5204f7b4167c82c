/* The choices of `sxmut report --format`. */
#ifndef CLI_REPORT_FORMATS_H
#define CLI_REPORT_FORMATS_H

#include "cli/command.h"
#include "results/results.h"

extern const option report_format_options[];

typedef struct {
    void (*put_run)(buffer *out, const results *results);
    void (*put_entries)(buffer *out, entry_list entries); /* This may be NULL. */
} report_format;

/* These are in the order of the option's choices. */
extern const report_format report_formats[];

#endif
