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

static const source_file *file_named(source_files files, const char *path) {
    for (size_t i = 0; i < files.count; i++)
        if (strcmp(files.items[i].path, path) == 0)
            return &files.items[i];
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

/* A run without one of its files would lose that file's results. */
static source_files chosen_as_before(const invocation *call, const choice *all, retest retest,
                                     bool takes_new) {
    source_files chosen = {0};
    const results *last = &retest.last->results;
    for (const file_results *then = last->files.items; then < last->files.items + last->files.count;
         then++) {
        const source_file *now = file_named(all->files, then->path);
        if (!now)
            usage_error(call, "`%s` is gone since the run; use `sxmut run` again", then->path);
        if (!now->source)
            quit_with(now->error);
        source_file file = *now;
        file.lines.count = 0;
        file.changes = takes_new ? edited_forms(file.source, then) : NEW(changed_spans);
        file.picks = higher_order_picks(all->plan, file.source, then);
        add_wanted(&file, all->plan, &(wanted_mutants){.ids = *retest.roles});
        PUSH(chosen, file);
    }
    return chosen;
}

static run_request request_of(const invocation *call) {
    name_list paths = paths_from(call);
    return request_for(call, root_for(call, paths), paths, tests_from(call, ""));
}

/* A sample, a shard or a manifest gains no mutants. A diff and indexes cannot be applied again. */
static source_files files_to_retest(const invocation *call, const invocation *whole,
                                    const run_request *request) {
    const stored_run *last = request->retest.last;
    bool takes_new = !option_value(whole, "manifest") && !last->results.seed &&
                     last->results.population == 0 && last->shards == 0;
    source_files chosen = chosen_as_before(call, &request->choice, request->retest, takes_new);
    if (!takes_new || *options_text(whole, "index in-diff"))
        return chosen;
    source_files now =
        option_value(whole, "since") ? request_of(whole).choice.files : request->choice.files;
    for (size_t i = 0; i < now.count; i++)
        if (!file_named(chosen, now.items[i].path))
            PUSH(chosen, now.items[i]);
    return chosen;
}

/* Its verdict would otherwise just vanish from the report. */
static void note_gone(const invocation *call, const choice *choice, missed_list named) {
    for (size_t i = 0; call->operands.count > 1 && i < named.count; i++) {
        const sx_source *source = file_named(choice->files, named.items[i].file->path)->source;
        const result *mutant = named.items[i].mutant;
        if (!mutant->record.parts &&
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
    stored_run last = load_last_run(call);
    missed_list named = named_mutants(call, &last.results);
    invocation whole = call_of_run(call, &last.results, "");
    invocation again = with_own_options(without_options(&whole, NARROWING_NAMES), call);
    check_gate_options(&again);
    run_request request = request_of(&again);
    const char *out = results_folder(call, "from");
    request.retest = (retest){roles_from(&last.results, named), &last};
    request.wants_checks = false;
    request.choice.files = files_to_retest(call, &whole, &request);
    note_gone(call, &request.choice, named);
    explain_interruptions("sxmut: interrupted; `sxmut run` goes on from here\n");
    run_end end = run_with(&again, request, tests_from(&again, ""), out);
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
