/* Chez Scheme as a language of sxmut's tester. */
#ifndef CHEZ_CHEZ_H
#define CHEZ_CHEZ_H

#include "runner/language.h"

extern const language chez_language;

#endif
