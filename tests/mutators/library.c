/* The mutators of Racket's mutate library: listed cases, and an executable model on real files. */
#include <jansson.h>
#include <stdlib.h>

#include "engine/cursor.h"
#include "support/shell.h"

static const sx_source *fragment(const char *text) {
    sx_error error;
    const sx_source *source =
        read_fragment("case", text_of(text), (notation){.dialect = SX_RACKET}, &error);
    require(source, "%s: %s", text, error.message);
    return source;
}

TEST(each_case_gives_its_listed_results) {
    char *rest = string_of(read_whole("tests/cases/mutators.jsonl"));
    size_t count = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line; count++) {
        const char *name, *input, *scope = "";
        json_t *results;
        sx_error error;
        require(json_unpack(json_loads(line, 0, NULL), "{s:s s:s s:o s?s}", "mutator", &name,
                            "input", &input, "results", &results, "scope", &scope) == 0,
                "%s", line);
        const sx_source *names = sx_read_text("scope.rkt", text_of(scope), SX_RACKET, &error);
        for (size_t i = 0; i < json_array_size(results); i++) {
            const sx_node *got =
                mutated_expression(sx_mutator_new(name, &error), fragment(input), names->forms, i);
            require(sx_equal(got, sx_datum(json_string_value(json_array_get(results, i)))),
                    "%s\nindex %zu gave %s", line, i, sx_write(got, SX_RACKET).bytes);
        }
    }
    ck_assert_uint_gt(count, 200);
}

SLOW_TEST(real_files_have_the_mutants_of_the_model) {
    const char *compared = output_of("racket \"$ROOT/tests/judges/compare-with-model.rkt\" 40");
    ck_assert_int_gt(strtol(compared, NULL, 10), 5000);
}
