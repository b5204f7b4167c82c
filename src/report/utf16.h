/* Places as JavaScript counts them, for the reports that a browser shows. */
#ifndef REPORT_UTF16_H
#define REPORT_UTF16_H

#include "base/text.h"

/* For each byte offset of the text, its end included, how many UTF-16 units come before it. */
const uint32_t *utf16_offsets(sx_text text);

#endif
