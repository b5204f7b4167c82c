/* Writes all of sxmut's JSON. A byte that is no UTF-8 becomes U+FFFD. */
#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include "results/record.h"

/* Appends a piece of JSON, as in put_json(out, "{name:%s,sizes:[", name). The commas between
 * pieces are supplied, and the template's words are quoted. Its values are:
 *   %s           a string; NULL leaves the whole member out
 *   %.*s         a string from JSON_TEXT(text), which may hold NUL
 *   %u %zu %ju   an unsigned, a size_t, a uint64_t
 *   %d           true or false */
void put_json(buffer *out, const char *template, ...) PRINTF_LIKE(2);
#define JSON_TEXT(text) (int)(text).length, (text).bytes

/* Starts a line of JSONL with a mutant's members. It reads no template, as `list` writes millions.
 * The caller may add members, and then calls end_json_line. */
void put_record_json(buffer *out, const record *record);
static inline void end_json_line(buffer *out) { put_string(out, "}\n"); }

#endif
