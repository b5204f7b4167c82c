/* The part of a program that a mutant's verdict depends on: the units that may use the mutated one,
 * all that those may use, and whatever shares state with any of these. The other tests run as they
 * do unmutated, where they pass. */
#ifndef RUN_SLICE_H
#define RUN_SLICE_H

#include "run/runner.h"
#include "run/units.h"

typedef struct slicer slicer;
typedef ARRAY(const module_units *) module_list;

/* The modules are all that the tests of the mutated ones load. */
slicer *start_slicing(module_list modules);

typedef struct {
    uint64_t hash;  /* of the units' text and of the mutant's place in it */
    uint64_t lines; /* of the lines on which they start */
} slice;

/* False if the mutant may reach beyond its unit's body. */
bool slice_for(slicer *slicer, const subject *mutant, slice *slice);

#endif
