/* Asks the language for checks that kill the undetected mutants. */
#include "run/stages.h"

/* Maps each id to its status. Outside the chosen files, a mutant needs no check. */
static node_map statuses_of(const results *judged, name_list files) {
    node_map statuses = {0};
    for (size_t i = 0; i < judged->files.count; i++) {
        const file_results *file = &judged->files.items[i];
        bool is_chosen = files.count == 0 || is_within_any(files, file->path);
        for (size_t k = 0; k < file->mutants.count; k++) {
            const result *next = &file->mutants.items[k];
            if (is_chosen && is_undetected(next->status))
                node_map_add(&statuses, sx_integer((int64_t)next->record.id))->number =
                    next->status;
        }
    }
    return statuses;
}

bool propose_checks(run_setting setting, const results *judged, name_list files,
                    search_limits limits, proposal *found, run_error *error) {
    node_map statuses = statuses_of(judged, files);
    mutant_list mutants = {0};
    sx_error cause;
    *found = (proposal){0};
    for (size_t i = 0; i < setting.mutants.count; i++) {
        mutant next = setting.mutants.items[i];
        const node_map_entry *known =
            node_map_find(&statuses, sx_integer((int64_t)next.result->record.id));
        result *own = NEW(result);
        *own = (result){next.result->record,
                        .status = known ? (mutant_status)known->number : MUTANT_PENDING};
        next.result = own;
        found->sought += known != NULL;
        PUSH(mutants, next);
    }
    setting.mutants = mutants;
    return found->sought == 0 || setting.tests.language->suggest(&setting, limits, found, &cause) ||
           fail_run(error, &cause);
}
