/* Explains the mutators from their registry entries. The engine computes each example. */
#ifndef REPORT_CATALOGUE_H
#define REPORT_CATALOGUE_H

#include "base/text.h"

void put_summaries(buffer *out, sx_mutators mutators);
void put_catalogue(buffer *out);
void put_explanation(buffer *out, const sx_mutator *mutator);

/* Writes the text of docs/mutators.md. */
void put_reference_page(buffer *out);

#endif
