/* Edits where the text is delicate: they read as the tree, and they are small. */
#include "support/texts.h"

#include "reader/read_back.h"

static void check_text(const char *name, const char *text, sx_dialect dialect, size_t *count) {
    sx_error error;
    const sx_source *source = sx_read_text(name, text_of(text), dialect, &error);
    if (!source)
        return;
    check_printing(source);
    check_operations(source, source->forms);
    ++*count;
}

static void check_generated(const char *name, const char *header, sx_dialect dialect,
                            text_kind kind) {
    uint64_t seed = 7;
    for (size_t count = 0; count < 1000;)
        check_text(name, format("%s%s", header, random_text(&seed, kind).bytes), dialect, &count);
}

TEST(generated_racket) { check_generated("a.rkt", "#lang racket\n", SX_DETECT, RACKET_TEXT); }
TEST(generated_at_expressions) {
    check_generated("a.rkt", "#lang at-exp racket\n", SX_DETECT, AT_TEXT);
}
TEST(generated_guile) { check_generated("a.scm", "", SX_GUILE, GUILE_TEXT); }
TEST(generated_scheme) { check_generated("a.scm", "", SX_DETECT, R6RS_TEXT); }
