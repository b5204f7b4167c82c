/* Guile as a language of sxmut's tester. */
#ifndef GUILE_GUILE_H
#define GUILE_GUILE_H

#include "runner/language.h"

extern const language guile_language;

#endif
