/* The file in memory through which a supervisor tells sxmut of a program's inputs. Unlike a socket,
 * it never makes the program wait for sxmut. */
#ifndef PROCESS_INPUT_LOG_H
#define PROCESS_INPUT_LOG_H

#include "confine/call_filter.h"
#include "process/inputs.h"

/* Returns a descriptor, or -1. */
int open_input_log(void);

/* Gives what was logged since the last call, each input once. Returns false if a call was
 * interrupted. */
bool take_inputs(int log, name_list *inputs);

/* The supervisor calls the rest, and has the log as INPUTS_DESCRIPTOR. */

void log_access(access_kind kind, const char *path);

/* Makes the next program that this process runs note the variables that it reads, if it can. */
void preload_variable_notes(void);

#endif
