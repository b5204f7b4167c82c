/* Makes mutants of a teacher's own wrong solutions. */
#ifndef GRADING_FAULTY_H
#define GRADING_FAULTY_H

#include "run/stages.h"

#define FAULTY_MUTATOR "faulty"

/* Adds each file to the results, after all that the plan numbers, and to `all`. It replaces the
 * solution's only file, or else the one of its name. */
bool add_faulty(chosen_mutants *chosen, const sx_plan *plan, name_list paths, mutant_list *all,
                sx_error *error);

#endif
