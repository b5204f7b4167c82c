/* `sxmut retest` tests some mutants of the last run again, and keeps its other verdicts. */
#include "cli/filters.h"
#include "cli/last_run.h"
#include "cli/one_run.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "engine/id.h"
#include "os/progress.h"
#include "select/changes.h"

static void give_role(node_map *roles, const result *mutant, retest_role role) {
    retested *made = node_map_add(roles, sx_integer((int64_t)mutant->record.id))->pointer =
        NEW(retested);
    *made = (retested){role, mutant};
}

static node_map *roles_from(const results *last, missed_list named) {
    node_map *roles = NEW(node_map);
    for (size_t i = 0; i < last->files.count; i++)
        for (size_t k = 0; k < last->files.items[i].mutants.count; k++) {
            const result *mutant = &last->files.items[i].mutants.items[k];
            give_role(roles, mutant,
                      mutant->status == MUTANT_PRUNED    ? STAYS_PRUNED
                      : mutant->status == MUTANT_PENDING ? STAYS_PENDING
                                                         : KEEPS_VERDICT);
        }
    for (size_t i = 0; i < named.count; i++)
        give_role(roles, named.items[i].mutant, IS_RETESTED);
    return roles;
}

/* Their mutants have new ids, and take the places of those that the edit has removed. */
static changed_spans *edited_forms(const sx_source *now, const file_results *then) {
    const sx_source *old = sx_read_text(then->path, then->text, then->dialect, &(sx_error){0});
    changed_spans *spans = NEW(changed_spans);
    node_map known = {0};
    for (size_t i = 0; old && i < old->forms->length; i++)
        node_map_add(&known, old->forms->items[i]);
    for (size_t i = 0; i < now->forms->length; i++)
        if (!node_map_find(&known, now->forms->items[i]))
            PUSH(*spans, sx_span_of(now->forms->items[i]));
    return spans;
}

static const file_results *listed_file(const results *last, const char *path) {
    for (size_t i = 0; i < last->files.count; i++)
        if (strcmp(last->files.items[i].path, path) == 0)
            return &last->files.items[i];
    return NULL;
}

/* Such a mutant stays only while its indexes name the same parts. */
static pick_list higher_order_picks(const sx_plan *plan, const sx_source *now,
                                    const file_results *then) {
    pick_list all = {0}, kept = {0};
    hash_list ids = {0};
    for (const result *next = then->mutants.items; next < then->mutants.items + then->mutants.count;
         next++) {
        pick old = {0};
        if (next->record.parts && parse_indexes(next->record.parts, &old.indexes)) {
            PUSH(all, old);
            PUSH(ids, next->record.id);
        }
    }
    const picked *found = find_picks(plan, now, all);
    for (size_t i = 0; i < all.count; i++)
        if (found[i].fate == PICK_FOUND && found[i].id == ids.items[i])
            PUSH(kept, all.items[i]);
    return kept;
}

/* A source that could not be read is tried again as a whole. A sample gains no mutants. */
static void choose_as_before(choice *choice, const results *last, const node_map *ids,
                             bool is_sample) {
    source_files chosen = {0};
    for (size_t i = 0; i < choice->files.count; i++) {
        source_file file = choice->files.items[i];
        const file_results *then = listed_file(last, file.path);
        if (then && file.source) {
            file.lines.count = 0;
            file.changes = is_sample ? NEW(changed_spans) : edited_forms(file.source, then);
            file.picks = higher_order_picks(choice->plan, file.source, then);
            add_by_id(&file, choice->plan, ids);
        }
        if (then || text_contains(last->unread, format("%s:", file.path)))
            PUSH(chosen, file);
    }
    choice->files = chosen;
}

/* Its verdict would otherwise just vanish from the report. */
static void note_gone(const invocation *call, const choice *choice, missed_list named) {
    for (size_t i = 0; call->operands.count > 1 && i < named.count; i++) {
        const sx_source *source = NULL;
        const result *mutant = named.items[i].mutant;
        for (size_t k = 0; k < choice->files.count; k++)
            if (strcmp(choice->files.items[k].path, named.items[i].file->path) == 0)
                source = choice->files.items[k].source;
        if (source && !mutant->record.parts &&
            !find_id(sx_mutants(choice->plan, source), mutant->record.id, &(sx_mutant){0}))
            note("%s is gone, as `%s` has been edited; the new mutants there are tested",
                 id_string(mutant->record.id), string_of(mutant->record.form));
    }
}

/* The last run's gate holds too, unless another is given. */
static invocation with_own_options(invocation again, const invocation *call) {
    for (size_t i = 0; i < call->options.count; i++)
        PUSH(again.options, call->options.items[i]);
    return again;
}

static enum status run(const invocation *call) {
    results last = load_last_run(call).results;
    missed_list named = named_mutants(call, &last);
    invocation whole = call_of_run(call, &last, "");
    invocation again = with_own_options(call_of_run(call, &last, NARROWING_NAMES), call);
    check_gate_options(&again);
    name_list paths = paths_from(&again), tests = tests_from(&again, "");
    run_request request = request_for(&again, root_for(&again, paths), paths, tests);
    const char *out = results_folder(call, "from");
    request.retest = (retest){roles_from(&last, named), &last};
    request.wants_checks = false;
    choose_as_before(&request.choice, &last, request.retest.roles,
                     option_value(&whole, "manifest") || last.seed || last.population > 0);
    note_gone(call, &request.choice, named);
    explain_interruptions("sxmut: interrupted; `sxmut run` goes on from here\n");
    run_end end = run_with(&again, request, tests, out);
    return end.problem ? end.status : worse(end.status, conclude(&again, out, false));
}

const command retest_command = {
    "retest",
    "[FILE [ID...]]...",
    "test mutants of the last run again, and update its report",
    0,
    SIZE_MAX,
    {from_options, gate_options, job_options},
    "# all that are undetected\n"
    "sxmut retest\n"
    "sxmut retest main.rkt mff39aced5d02ce1e\n"
    "sxmut retest main.rkt:40-60",
    run,
};
