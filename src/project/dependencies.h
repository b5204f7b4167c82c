/* Turns the inputs that trials were seen to take into lists that hold for any run, and tells what
 * state those are in now. Any thread may call these. */
#ifndef PROJECT_DEPENDENCIES_H
#define PROJECT_DEPENDENCIES_H

#include "project/project.h"

typedef struct dependencies dependencies;

/* For each file of the project, `is_keyed` says whether the caller follows its changes itself, as
 * long as it is only compiled. That may be NULL. */
dependencies *start_dependencies(const project *project, const bool *is_keyed);

/* Every verdict from now on depends on these, as on all that the unmutated tests took. */
void add_common_inputs(dependencies *dependencies, name_list observed);

/* These helped to decide which files are tests. Only the run as a whole depends on them. */
void add_study_inputs(dependencies *dependencies, name_list observed);

/* A list is sorted, and each input in it ends with a NUL. It holds names, and no contents. */
sx_text common_inputs(dependencies *dependencies);
void add_common_list(dependencies *dependencies, sx_text list);
/* Lists those of the observed inputs that are not common. */
sx_text other_inputs(dependencies *dependencies, name_list observed);

/* Lists those inputs of these lists that are not common. */
sx_text joined_inputs(dependencies *dependencies, const sx_text *lists, size_t count);
/* Lists the inputs of these lists and those of the study, so that their state can be told
 * before any private folder is made. */
sx_text inputs_before_study(dependencies *dependencies, const sx_text *lists, size_t count);

/* Gives a hash of what the inputs held when the run began. Returns false if that is not known. */
bool state_of_inputs(dependencies *dependencies, sx_text list, uint64_t *state);

#endif
