/* The reader and the splicer. An input's first byte chooses the dialect and the header, among all
 * or among those that `make fuzz DIALECT=NAME` names. */
#include "fuzz/fuzz.h"
#include "reader/read_back.h"

typedef struct {
    const char *group, *name, *header;
    sx_dialect dialect;
} start;

static const start starts[] = {
    {"racket", "a.rkt", "", SX_DETECT},
    {"racket", "a.rkt", "#lang racket\n", SX_DETECT},
    {"at-exp", "a.rkt", "#lang at-exp racket\n", SX_DETECT},
    {"at-exp", "a.rkt", "#lang at-exp racket\n@f{", SX_DETECT},
    {"at-exp", "a.rkt", "#lang at-exp typed/racket\n", SX_DETECT},
    {"typed", "a.rkt", "#lang typed/racket\n", SX_DETECT},
    {"teaching", "a.rkt", "#lang htdp/bsl\n", SX_DETECT},
    {"scheme", "a.rkt", "#lang r5rs\n", SX_DETECT},
    {"scheme", "a.scm", "", SX_DETECT},
    {"scheme", "a.sld", "", SX_DETECT},
    {"guile", "a.scm", "", SX_GUILE},
};

static ARRAY(start) chosen;
static const sx_plan *plan;

int LLVMFuzzerInitialize(void) {
    const char *group = getenv("DIALECT");
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (!group || strcmp(group, starts[i].group) == 0)
            PUSH(chosen, starts[i]);
    require(chosen.count > 0, "there is no dialect %s", group);
    plan = plan_of_all();
    return 0;
}

FUZZ(input) {
    enum { MOST_MUTANTS = 8, MOST_BYTES_FOR_OPERATIONS = 32 };
    if (input.length == 0)
        return;
    start choice = chosen.items[(uint8_t)input.bytes[0] % chosen.count];
    buffer text = {0};
    put_string(&text, choice.header);
    put_text(&text, (sx_text){input.bytes + 1, input.length - 1});
    sx_error error;
    const sx_source *source = sx_read_text(choice.name, buffer_text(&text), choice.dialect, &error);
    require(source || (error.line > 0 && *error.message), "an error with no place");
    if (!source)
        return;
    check_printing(source);
    check_mutants(source, plan, 1 + sx_count(plan, source) / MOST_MUTANTS);
    if (input.length <= MOST_BYTES_FOR_OPERATIONS)
        check_operations(source, source->forms);
}
