/* Quotes users' text for CSV and for the shell. */
#ifndef REPORT_QUOTE_H
#define REPORT_QUOTE_H

#include "base/text.h"

/* Follows RFC 4180. A cell that a spreadsheet would take for a formula gets a ' before it, and a
 * byte that is no UTF-8 becomes U+FFFD. */
void put_csv_cell(buffer *out, sx_text text);
void put_next_cell(buffer *out, sx_text text); /* It writes a comma first. */

/* Gives one word for a POSIX shell, in quotes only where it needs them. */
const char *shell_word(const char *word);
/* Quotes a path for a shell, with "./" before one that looks like an option. */
const char *path_as_operand(const char *path);

#endif
