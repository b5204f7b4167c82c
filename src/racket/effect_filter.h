/* Keeps the search for checks from having effects that Racket cannot see. */
#ifndef RACKET_EFFECT_FILTER_H
#define RACKET_EFFECT_FILTER_H

#include "racket/racket.h"

/* Gives a seccomp program that ends a process which changes a file, opens a socket or starts a
 * program. A mere refusal would become the expected value of a check, whose trial has the effect.
 */
sx_text effect_filter(void);

#endif
