#include "cli/filters.h"

const option filter_options[] = {
    {0},
};

choice choice_from(const invocation *call, strings paths, filters filters) {
    return (choice){find_sources(paths.items, paths.count), dialect_from(call), plan_from(call),
                    filters, 0};
}
