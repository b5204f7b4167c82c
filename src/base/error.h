/* Makes errors, and words them for the user. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/text.h"

/* Fills in an error that has no line or column, and gives false. `file` may be NULL. */
bool set_error(sx_error *error, sx_error_kind kind, const char *file, const char *template, ...)
    PRINTF_LIKE(4);

/* "file:line:column: message", less the parts that it lacks. */
const char *error_text(const sx_error *error);

#endif
