/* Decides in which order the mutants are tested. */
#ifndef RUN_ORDER_H
#define RUN_ORDER_H

#include "runner/runner.h"

/* Gives the places of the list, sorted by their mutants' ids. An id is a hash, so the order is the
 * same on every machine, and any first part of it is a fair sample. */
const size_t *testing_order(mutant_list mutants);

#endif
