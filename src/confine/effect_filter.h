/* Keeps the search for checks from having effects that its language cannot see. */
#ifndef CONFINE_EFFECT_FILTER_H
#define CONFINE_EFFECT_FILTER_H

#include "base/text.h"

/* Gives a seccomp program that ends a process which changes a file, opens a socket or starts a
 * program. A mere refusal would become the expected value of a check, whose trial has the effect.
 */
sx_text effect_filter(void);

#endif
