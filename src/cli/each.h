/* Runs the entries of --each and --each-test. */
#ifndef CLI_EACH_H
#define CLI_EACH_H

#include "cli/command.h"

enum status run_each(const invocation *call);
enum status run_each_test(const invocation *call);

#endif
