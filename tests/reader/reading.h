/* What a text reads as, in one string that a test can compare. */
#ifndef READER_READING_H
#define READER_READING_H

#include "reader/source.h"
#include "support/harness.h"

/* Its forms as Racket would write them, or LINE:COLUMN: MESSAGE. */
static inline const char *reading_of(const char *name, sx_text text, sx_dialect dialect) {
    sx_error error;
    const sx_source *source = sx_read_text(name, text, dialect, &error);
    return source ? sx_write(source->forms, SX_RACKET).bytes
                  : format("%zu:%zu: %s", error.line, error.column, error.message);
}

typedef struct {
    const char *name, *text, *reading;
} reading_case;

static inline void check_readings(const reading_case *cases, size_t count, sx_dialect dialect) {
    buffer wrong = {0};
    for (const reading_case *c = cases; c < cases + count; c++) {
        const char *reading = reading_of(c->name, text_of(c->text), dialect);
        if (strcmp(reading, c->reading) != 0)
            put_format(&wrong, "%s\n  is  %s\n  not %s\n", c->text, reading, c->reading);
    }
    require(wrong.length == 0, "%s", buffer_text(&wrong).bytes);
}

#define CHECK_READINGS(dialect, ...)                                                               \
    const reading_case cases[] = {__VA_ARGS__};                                                    \
    check_readings(cases, COUNT_OF(cases), dialect)

#endif
