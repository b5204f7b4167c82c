/* Gives commands the results in an output folder, and the mutants that their operands name. These
 * end the program on an error. */
#ifndef CLI_LAST_RUN_H
#define CLI_LAST_RUN_H

#include "cli/command.h"
#include "results/accepted.h"
#include "store/store.h"

extern const option from_options[];

accepted_list accepted_here(void);

/* Loads the folder's results, and marks the accepted mutants unless it holds entries. */
stored_run load_results(const char *folder);

/* Loads the results at --from, which must be those of one project. No mutant is marked. */
stored_run load_last_run(const invocation *call);

/* Gives NULL if the file has no mutant of this id or index. */
const result *mutant_named(const invocation *call, const file_results *file, const char *name);

/* Reads the operands as [PATH [ID...]]... A path with no ids stands for its undetected mutants, and
 * so does no path for all. Only the file and the mutant of each are filled in. */
missed_list named_mutants(const invocation *call, const results *run);

/* Gives the call of `sxmut run` that made the results, less these options. */
invocation call_of_run(const invocation *call, const results *run, const char *dropped);

#endif
