/* The mutators, explained from their own registry entries. The engine works each example. */
#ifndef REPORT_CATALOGUE_H
#define REPORT_CATALOGUE_H

#include "base/text.h"

void put_summaries(buffer *out, sx_mutators mutators);
void put_catalogue(buffer *out);
void put_explanation(buffer *out, const sx_mutator *mutator);

/* docs/mutators.md */
void put_reference_page(buffer *out);

#endif
