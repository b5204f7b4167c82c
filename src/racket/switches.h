/* The text from which the worker builds a module with its mutants behind switches.
 * worker/switch.rkt has its form. */
#ifndef RACKET_SWITCHES_H
#define RACKET_SWITCHES_H

#include "racket/switch_site.h"

/* For the mutants from `first` to before `end`, which are one file's. Both arrays are the whole
 * run's. A mutant is numbered by its place in them, and a site by that of its first mutant. Empty
 * if there is nothing to switch. */
sx_text text_with_switches(const mutant *mutants, const switch_site *sites, size_t first,
                           size_t end);

#endif
