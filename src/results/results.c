#include "results/results.h"

#include <math.h>

const char *status_name(mutant_status status) {
    static const char *const names[MUTANT_STATUS_COUNT] = {
        "pending",  "killed",      "timeout",       "out-of-memory",
        "survived", "no-coverage", "compile-error", "pruned"};
    return names[status];
}

mutant_status status_named(const char *name) {
    mutant_status status = MUTANT_PRUNED;
    while (status > MUTANT_PENDING && strcmp(status_name(status), name) != 0)
        status--;
    return status;
}

int compare_sizes(const void *a, const void *b) {
    size_t left = *(const size_t *)a, right = *(const size_t *)b;
    return (left > right) - (left < right);
}

const char *full_reason(const result *mutant) {
    return mutant->why ? format("%s: %s", mutant->reason, mutant->why) : mutant->reason;
}

result untested_result(recorder *recorder, const chosen *mutant, uint64_t id) {
    return (result){lasting_record(record_of_chosen(recorder, mutant, id)),
                    mutant->pruned ? MUTANT_PRUNED : MUTANT_PENDING, mutant->pruned,
                    .why = mutant->why, .stratum = mutant->stratum};
}

void count_file(status_counts *counts, const file_results *file) {
    for (size_t i = 0; i < file->mutants.count; i++)
        counts->of[file->mutants.items[i].status]++;
}

status_counts count_statuses(const results *results) {
    status_counts counts = {0};
    for (size_t i = 0; i < results->files.count; i++)
        count_file(&counts, &results->files.items[i]);
    return counts;
}

uint64_t detected_in(const status_counts *counts) {
    return counts->of[MUTANT_KILLED] + counts->of[MUTANT_TIMEOUT] +
           counts->of[MUTANT_OUT_OF_MEMORY];
}

uint64_t scored_in(const status_counts *counts) {
    return detected_in(counts) + counts->of[MUTANT_SURVIVED] + counts->of[MUTANT_NO_COVERAGE];
}

uint64_t judged_in(const status_counts *counts) {
    return scored_in(counts) + counts->of[MUTANT_COMPILE_ERROR];
}

double percent_detected(const status_counts *counts) {
    return 100.0 * (double)detected_in(counts) / (double)scored_in(counts);
}

percent_range wilson_interval(double percent, double n) {
    const double z = 1.959964;
    double share = percent / 100, scale = 100 / (1 + z * z / n);
    double middle = share + z * z / (2 * n);
    double spread = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n));
    return (percent_range){fmax(0, scale * (middle - spread)), scale * (middle + spread)};
}

/* A sample that is much of its population counts as a larger one. */
bool score_interval(const status_counts *counts, uint64_t population, percent_range *interval) {
    uint64_t judged = judged_in(counts);
    if (scored_in(counts) == 0 || judged >= population)
        return false;
    double n = (double)scored_in(counts) * (double)(population - 1) / (double)(population - judged);
    *interval = wilson_interval(percent_detected(counts), n);
    return true;
}

static uint64_t first_pending_id(const results *results) {
    uint64_t first = UINT64_MAX;
    for (size_t i = 0; i < results->files.count; i++)
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++) {
            const result *mutant = &results->files.items[i].mutants.items[k];
            if (mutant->status == MUTANT_PENDING && mutant->record.id < first)
                first = mutant->record.id;
        }
    return first;
}

status_counts count_fair_part(const results *results) {
    status_counts counts = {0};
    uint64_t end = first_pending_id(results);
    for (size_t i = 0; i < results->files.count; i++)
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++) {
            const result *mutant = &results->files.items[i].mutants.items[k];
            counts.of[mutant->status] += mutant->record.id < end;
        }
    return counts;
}

bool has_test(test_list tests, test_identity test) {
    for (size_t i = 0; i < tests.count; i++)
        if (strcmp(tests.items[i].name, test.name) == 0 &&
            strcmp(tests.items[i].file, test.file) == 0)
            return true;
    return false;
}

bool touches_no_mutant(const results *results) {
    status_counts counts = count_statuses(results);
    return results->is_of_change && results->unread.length == 0 &&
           judged_in(&counts) + counts.of[MUTANT_PENDING] == 0;
}

uint64_t count_new(const results *results) {
    uint64_t count = 0;
    for (size_t i = 0; i < results->files.count; i++)
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++) {
            const result *mutant = &results->files.items[i].mutants.items[k];
            count += is_undetected(mutant->status) && !mutant->accepted;
        }
    return count;
}
