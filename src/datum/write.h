/* The printer. What it writes, the reader reads back in the same notation. */
#ifndef DATUM_WRITE_H
#define DATUM_WRITE_H

#include "datum/notation.h"

void put_datum(buffer *out, const sx_node *node, notation notation);

#endif
