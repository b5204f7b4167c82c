#include "base/error.h"

bool set_error(sx_error *error, sx_error_kind kind, const char *file, const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    *error = (sx_error){.kind = kind, .file = file, .message = format_list(template, arguments)};
    va_end(arguments);
    return false;
}

const char *error_text(const sx_error *error) {
    if (!error->file)
        return error->message;
    if (error->line == 0)
        return format("%s: %s", error->file, error->message);
    return format("%s:%zu:%zu: %s", error->file, error->line, error->column, error->message);
}
