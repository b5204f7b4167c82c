/* Quoting, judged by another JSON parser. */
#include "report/quote.h"

#include <jansson.h>

#include "support/harness.h"

/* The writer takes eight bytes at a time, so each length and place is a case of its own. */
TEST(json_strings_read_back) {
    const char *const awkward[] = {"\"", "\\", "\n", "\x01", "\x1F", " ", "\x7F", "é", "😀", "\"\""};
    const char *letters = "abcdefghijklmnopqrstuvwxyz";
    for (size_t i = 0; i < COUNT_OF(awkward); i++)
        for (int before = 0; before < 20; before++)
            for (int after = 0; after < 20; after++) {
                const char *text =
                    format("%.*s%s%.*s", before, letters, awkward[i], after, letters);
                buffer out = {0};
                put_json_string(&out, text_of(text));
                json_t *read = json_loads(buffer_text(&out).bytes, JSON_DECODE_ANY, NULL);
                ck_assert_pstr_eq(json_string_value(read), text);
                json_decref(read);
            }
}
