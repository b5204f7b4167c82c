/* Checks what must hold before a verdict means anything. */
#include "os/pool.h"
#include "os/progress.h"
#include "run/stages.h"

#define FLAKY "the tests are flaky: without any mutant they pass once and fail once"

typedef struct {
    trial trial;
    verdict verdict;
    run_error error;
} check;

typedef struct {
    chain *chain;
    ARRAY(check) checks;
} check_list;

static bool run_check(void *context, size_t worker, size_t number) {
    check_list *all = context;
    check *next = &all->checks.items[number];
    return judge_trial(all->chain, worker, next->trial, &next->verdict, &next->error);
}

static bool run_checks(check_list *all, size_t workers, run_error *error) {
    if (run_tasks(run_check, all, all->checks.count, workers))
        return true;
    for (size_t i = 0; i < all->checks.count; i++)
        if (all->checks.items[i].error.message)
            *error = all->checks.items[i].error;
    return false;
}

/* Runs the unmutated tests on so many workers at once. Only now does a runner know whether the test
 * files must keep their order, so that is added to the first verdict. */
static bool pass_side_by_side(chain *chain, const run_setting *setting, size_t count,
                              verdict *first, run_error *error) {
    check_list all = {chain, {NEW_ARRAY(check, count), count, count}};
    if (!run_checks(&all, count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (all.checks.items[i].verdict.status != MUTANT_SURVIVED)
            return fail_tests(error, setting, FLAKY, &all.checks.items[i].verdict);
    first->ran_in_order = all.checks.items[0].verdict.ran_in_order;
    return true;
}

/* Quick tests run more often, so that one that varies is likelier to show it. */
static bool pass_repeatedly(chain *chain, const run_setting *setting, size_t count, verdict *first,
                            run_error *error) {
    enum { MOST_ROUNDS = 6 };
    const double end = seconds_now() + 0.15;
    for (int round = 0; round == 0 || (round < MOST_ROUNDS && seconds_now() < end); round++)
        if (!pass_side_by_side(chain, setting, count, first, error))
            return false;
    return true;
}

static bool pass_steadily(chain *chain, const run_setting *setting, verdict *first,
                          run_error *error) {
    show_stage("Running the tests unmutated");
    if (!judge_trial(chain, 0, (trial){0}, first, error))
        return error->is_in_tests && first->status == MUTANT_KILLED && passes_on_retry(chain) &&
               fail_tests(error, setting, FLAKY, first);
    plan_memory(chain, first);
    size_t count = setting->options.workers > 1 && setting->mutants.count > 1 ? 2 : 1;
    show_stage("Running the tests unmutated again");
    if (pass_repeatedly(chain, setting, count, first, error))
        return true;
    if (!error->is_in_tests || count == 1 || takes_turns(chain))
        return false;
    take_turns(chain, "the tests fail side by side");
    return pass_side_by_side(chain, setting, count, first, error);
}

bool pass_unmutated(chain *chain, const run_setting *setting, verdict *unmutated,
                    run_error *error) {
    return pass_steadily(chain, setting, unmutated, error) &&
           (!(setting->tests.command || setting->tests.language->scheme) ||
            notices_failed_check(chain, setting->tests.project, unmutated, error));
}

static trial planted_in(const char *path) {
    return (trial){path, .text = text_of(PLANTED_FAILURE)};
}

/* A shard or a sample may hold only mutants of unloaded files, so the other sources count too. */
static bool loads_another(chain *chain, const run_setting *setting, source_list sources,
                          name_list unloaded, run_error *error) {
    for (size_t i = 0; i < sources.count; i++) {
        verdict planted = {.status = MUTANT_SURVIVED};
        if (!has_name(unloaded, sources.items[i]->name) &&
            !judge_trial(chain, 0, planted_in(sources.items[i]->name), &planted, error))
            return false;
        if (planted.status != MUTANT_SURVIVED)
            return true;
    }
    *error = (run_error){
        format("the tests never load %s: they still pass with a failure planted in it",
               sources.count == 1 ? sources.items[0]->name : "any file that is to be mutated"),
        format("Perhaps they load an installed copy%s, or the command hides their exit status.\n",
               has_own_path(setting->snapshot) ? "" : " or an absolute path"),
        .is_in_tests = true};
    return false;
}

bool find_unloaded(chain *chain, const run_setting *setting, source_list sources,
                   const status_counts *reused, name_list *unloaded, run_error *error) {
    check_list planted = {.chain = chain};
    const mutant *mutants = setting->mutants.items;
    for (size_t i = 0; i < setting->mutants.count; i++)
        if (i == 0 || mutants[i].source != mutants[i - 1].source)
            PUSH(planted.checks, (check){.trial = planted_in(mutants[i].source->name)});
    show_stage("Checking that the tests load each file");
    if (!run_checks(&planted, setting->options.workers, error))
        return false;
    for (size_t i = 0; i < planted.checks.count; i++)
        if (planted.checks.items[i].verdict.status == MUTANT_SURVIVED)
            PUSH(*unloaded, planted.checks.items[i].trial.path);
    return unloaded->count < planted.checks.count ||
           judged_in(reused) > reused->of[MUTANT_NO_COVERAGE] ||
           loads_another(chain, setting, sources, *unloaded, error);
}
