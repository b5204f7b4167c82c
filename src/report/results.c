#include "report/results.h"

const char *status_name(mutant_status status) {
    static const char *const names[MUTANT_STATUS_COUNT] = {
        "pending",  "killed",      "timeout",       "out-of-memory",
        "survived", "no-coverage", "compile-error", "pruned"};
    return names[status];
}
