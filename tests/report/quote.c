/* The JSON writer, whose quoting is judged by another parser. */
#include "report/json.h"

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
                put_json(&out, "%s", text);
                json_t *read = json_loads(buffer_text(&out).bytes, JSON_DECODE_ANY, NULL);
                ck_assert_pstr_eq(json_string_value(read), text);
                json_decref(read);
            }
}

TEST(commas_stand_between_pieces_and_not_between_lines) {
    buffer out = {0};
    put_json(&out, "{list:[");
    put_json(&out, "%u", 1U);
    put_json(&out, "\n[%zu,%ju]", (size_t)2, UINT64_MAX);
    put_json(&out, "%s", "[");
    put_json(&out, "{}");
    put_json(&out, "],yes:%d", true);
    put_json(&out, "%s:%d}\n", "no", false);
    put_json(&out, "{text:%.*s}\n", JSON_TEXT(((sx_text){"a\0\xE9", 3})));
    assert_text(buffer_text(&out),
                "{\"list\":[1,\n[2,18446744073709551615],\"[\",{}],\"yes\":true,\"no\":false}\n"
                "{\"text\":\"a\\u0000\uFFFD\"}\n");
}

TEST(a_null_string_leaves_its_member_out) {
    const char *expected[] = {"[1,{}]", "[1,{\"a\":\"\"}]", "[1,{\"b\":\"\"}]",
                              "[1,{\"a\":\"\",\"b\":\"\"}]"};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        buffer out = {0};
        put_json(&out, "[1,{a:%s,b:%s}]", i & 1 ? "" : NULL, i & 2 ? "" : NULL);
        assert_text(buffer_text(&out), expected[i]);
    }
}
