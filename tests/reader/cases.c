/* Small texts, with the datums that Racket, Guile and Chez Scheme gave for them. */
#include <jansson.h>

#include "support/shell.h"

#include "reader/read_back.h"

static sx_text text_in(const json_t *string) {
    return (sx_text){json_string_value(string), json_string_length(string)};
}

static const sx_source *read_in(const char *language, sx_text text, sx_error *error) {
    if (text_is_one_of(text_of(language), "guile scheme"))
        return sx_read_text("a.scm", text, *language == 'g' ? SX_GUILE : SX_SCHEME, error);
    buffer module = {0};
    put_format(&module, "#lang %s\n", language);
    put_text(&module, text);
    return sx_read_text("a.rkt", buffer_text(&module), SX_DETECT, error);
}

static bool has_datums(const sx_source *source, const json_t *datums) {
    bool is_same = source->forms->length == json_array_size(datums);
    for (size_t i = 0; is_same && i < source->forms->length; i++) {
        sx_error error;
        const sx_source *written =
            read_fragment("", text_in(json_array_get(datums, i)), plain_notation(source), &error);
        is_same = written && written->forms->length == 1 &&
                  sx_equal(written->forms->items[0], source->forms->items[i]);
    }
    return is_same;
}

static void check_case(const char *line, const sx_plan *plan) {
    const json_t *fields = json_loads(line, JSON_ALLOW_NUL, NULL);
    const json_t *datums = json_object_get(fields, "datums");
    sx_error error;
    const sx_source *source = read_in(json_string_value(json_object_get(fields, "lang")),
                                      text_in(json_object_get(fields, "text")), &error);
    if (!datums) {
        require(!source && error.line > 1 && error.column > 0, "no error with a place: %s", line);
        return;
    }
    require(source, "%s\n%s", line, error.message);
    require(has_datums(source, datums), "%s\ngave %s", line,
            sx_write(source->forms, sx_source_dialect(source)).bytes);
    check_printing(source);
    check_operations(source, source->forms);
    check_mutants(source, plan, 1);
}

TEST(each_case_reads_as_listed_and_survives_every_edit) {
    char *rest = string_of(read_whole("tests/cases/reader.jsonl"));
    const sx_plan *plan = plan_of_all();
    size_t count = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line; count++)
        check_case(line, plan);
    ck_assert_uint_gt(count, 500);
}
