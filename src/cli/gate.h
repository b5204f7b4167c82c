/* Turns results into an exit status, by --min-score and --fail-on-new. */
#ifndef CLI_GATE_H
#define CLI_GATE_H

#include "cli/command.h"
#include "store/store.h"

extern const option gate_options[];

/* Ends the program on bad usage, or if the accepted mutants cannot be read. */
void check_gate_options(const invocation *call);

/* Says why the results do not pass. */
enum status apply_gate(const invocation *call, const stored_run *found);

#endif
