/* The reader and the splicer. An input's first byte chooses the dialect and the header. */
#include "fuzz/fuzz.h"
#include "reader/read_back.h"

static const struct {
    const char *name, *header;
    sx_dialect dialect;
} starts[] = {
    {"a.rkt", "", SX_DETECT},
    {"a.rkt", "#lang racket\n", SX_DETECT},
    {"a.rkt", "#lang at-exp racket\n", SX_DETECT},
    {"a.rkt", "#lang at-exp typed/racket\n", SX_DETECT},
    {"a.rkt", "#lang typed/racket\n", SX_DETECT},
    {"a.rkt", "#lang htdp/bsl\n", SX_DETECT},
    {"a.rkt", "#lang r5rs\n", SX_DETECT},
    {"a.scm", "", SX_DETECT},
    {"a.sld", "", SX_DETECT},
    {"a.scm", "", SX_GUILE},
};

static const sx_plan *plan;

int LLVMFuzzerInitialize(void) {
    plan = plan_of_all();
    return 0;
}

FUZZ(input) {
    enum { MOST_MUTANTS = 8, MOST_BYTES_FOR_OPERATIONS = 32 };
    if (input.length == 0)
        return;
    size_t choice = (uint8_t)input.bytes[0] % COUNT_OF(starts);
    buffer text = {0};
    put_string(&text, starts[choice].header);
    put_text(&text, (sx_text){input.bytes + 1, input.length - 1});
    sx_error error;
    const sx_source *source =
        sx_read_text(starts[choice].name, buffer_text(&text), starts[choice].dialect, &error);
    require(source || (error.line > 0 && *error.message), "an error with no place");
    if (!source)
        return;
    check_printing(source);
    check_mutants(source, plan, 1 + sx_count(plan, source) / MOST_MUTANTS);
    if (input.length <= MOST_BYTES_FOR_OPERATIONS)
        check_operations(source, source->forms);
}
