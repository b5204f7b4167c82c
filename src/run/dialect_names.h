#ifndef RUN_DIALECT_NAMES_H
#define RUN_DIALECT_NAMES_H

#include "sxmut.h"

/* As a store spells them. */
static const char *const dialect_names[] = {
    [SX_DETECT] = "auto", [SX_RACKET] = "racket", [SX_SCHEME] = "scheme", [SX_GUILE] = "guile"};

#endif
