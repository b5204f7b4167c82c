/* Seeded source texts, most of them well formed, that crowd the corners of a notation. */
#ifndef SUPPORT_TEXTS_H
#define SUPPORT_TEXTS_H

#include "support/harness.h"

typedef enum { RACKET_TEXT, AT_TEXT, BODY_TEXT, GUILE_TEXT, R6RS_TEXT } text_kind;

sx_text random_text(uint64_t *seed, text_kind kind);

#endif
