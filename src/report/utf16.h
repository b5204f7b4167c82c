/* Counts places as JavaScript does, for the reports that a browser shows. */
#ifndef REPORT_UTF16_H
#define REPORT_UTF16_H

#include "base/text.h"

/* Counts the UTF-16 units before each byte offset of the text, its end included. */
const uint32_t *utf16_offsets(sx_text text);

#endif
