#include "run/warm.h"

#include "process/scratch.h"

struct warm_workers {
    process *remover;
    run_setting setting;
    void *state;
    node_map by_id;
};

static const previewer *previewer_of(const warm_workers *workers) {
    const test_suite *tests = &workers->setting.tests;
    return tests->language && !tests->command && tests->runners == tests->language->runners
               ? tests->language->previewer
               : NULL;
}

warm_workers *warm_up(const run_request *request) {
    warm_workers *made = NEW(warm_workers);
    const char *scratch;
    made->remover = make_scratch(&scratch, &(sx_error){0});
    if (made->remover && make_output_folder(scratch, &(sx_error){0}) &&
        find_setting(request, scratch, &made->setting, &(run_error){0}) && previewer_of(made))
        made->state = previewer_of(made)->open(&made->setting);
    for (size_t i = 0; i < made->setting.mutants.count; i++) {
        mutant *next = &made->setting.mutants.items[i];
        node_map_add(&made->by_id, sx_integer((int64_t)next->result->record.id))->pointer = next;
    }
    if (!made->state)
        close_warm(made);
    return made->state ? made : NULL;
}

verdict preview_save(warm_workers *workers, preview_request request, hash_list ids) {
    for (size_t i = 0; i < ids.count; i++) {
        const node_map_entry *known =
            node_map_find(&workers->by_id, sx_integer((int64_t)ids.items[i]));
        if (known)
            PUSH(request.mutants, *(const mutant *)known->pointer);
    }
    verdict found = previewer_of(workers)->try_saved(workers->state, &request);
    if (found.log.bytes)
        found.log = with_real_paths(workers->setting.snapshot, found.log);
    return found;
}

void close_warm(warm_workers *workers) {
    if (workers && workers->state)
        previewer_of(workers)->close(workers->state);
    if (workers)
        process_stop(workers->remover);
}
