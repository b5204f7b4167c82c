/* Users' text, quoted so that it stays text. A byte that is no UTF-8 becomes U+FFFD. */
#ifndef REPORT_QUOTE_H
#define REPORT_QUOTE_H

#include "base/text.h"

/* RFC 4180. A cell that a spreadsheet would take for a formula gets a ' before it. */
void put_csv_cell(buffer *out, sx_text text);

/* One word for a POSIX shell, in quotes only where it needs them. */
void put_shell_word(buffer *out, const char *word);
/* The same for a path, which must not look like an option. */
const char *path_as_operand(const char *path);

#endif
