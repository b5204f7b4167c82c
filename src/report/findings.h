/* Says what the formats for code review say: of each undetected mutant, and of the run. */
#ifndef REPORT_FINDINGS_H
#define REPORT_FINDINGS_H

#include "results/results.h"

#define NO_MUTANT_NOTE "The change touches no mutant."

typedef struct {
    const file_results *file; /* Its path starts at the top of the repository. */
    const result *mutant;
    bool is_lead;        /* It speaks for its gap, with the cause and the check. */
    const char *gap;     /* This is such as "gap 2 with 1 more". */
    const char *message; /* It has several lines, and the first describes the change. */
    /* No other finding has it. It changes only with the mutant's file, form and line of code. */
    const char *fingerprint;
} finding;

typedef ARRAY(finding) finding_list;

/* Gives the undetected mutants that are not accepted. Hosts show only the first ones, so the lead
 * of each gap comes before all the others. */
finding_list findings_of(const results *run);

/* Says in a sentence what an undetected mutant of this mutator shows. */
const char *survivor_advice(sx_text mutator);

/* Gives a command such as "sxmut retest FILE ID". */
const char *mutant_command(const results *results, const char *verb, const result *mutant);

/* Gives "file in function", or only the file. */
const char *outdated_place(const outdated_entry *entry);

/* Gives a sentence for each way in which the run covers less than it seems to. */
name_list notes_on_run(const results *results);

#endif
