/* Finds the ways in which a project's code may depend on more of its sources than the datums that
 * it runs and the names that it mentions. */
#ifndef RACKET_REFLECTION_H
#define RACKET_REFLECTION_H

#include "project/project.h"

typedef struct {
    bool computes_names;      /* It may use a definition without spelling its name. */
    bool has_stateful_macros; /* Compiling one form may change what another does. */
    bool shows_brackets;      /* It may tell [a] from (a). */
    bool *shows_layout;       /* For each file, the tests may see its lines and brackets. */
} reflection;

reflection find_reflection(const project *project);

#endif
