#include "results/weights.h"

static status_counts *counts_by_stratum(const results *results) {
    status_counts *counts = NEW_ARRAY(status_counts, results->strata.count);
    node_map places = {0};
    for (size_t i = 0; i < results->strata.count; i++)
        node_map_add(&places, sx_bytes(text_of(results->strata.items[i].name)))->number = i;
    for (size_t i = 0; i < results->files.count; i++)
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++) {
            const result *mutant = &results->files.items[i].mutants.items[k];
            const node_map_entry *place =
                mutant->stratum ? node_map_find(&places, sx_bytes(text_of(mutant->stratum))) : NULL;
            if (place)
                counts[place->number].of[mutant->status]++;
        }
    return counts;
}

/* A mutant weighs its stratum's size over the number judged there. The interval is Wilson's for
 * Kish's effective size, to whose variance a stratum that is tested whole adds nothing. */
bool weigh_score(const results *results, weighted_score *found) {
    const status_counts *counts = counts_by_stratum(results);
    double detected = 0, scored = 0, squares = 0;
    *found = (weighted_score){0};
    for (size_t i = 0; i < results->strata.count; i++) {
        if (judged_in(&counts[i]) == 0)
            return false;
        double weight = (double)results->strata.items[i].size / (double)judged_in(&counts[i]);
        found->population += results->strata.items[i].size;
        detected += weight * (double)detected_in(&counts[i]);
        scored += weight * (double)scored_in(&counts[i]);
        squares += weight * (weight - 1) * (double)scored_in(&counts[i]);
    }
    if (scored == 0)
        return false;
    found->percent = 100 * detected / scored;
    found->interval = squares > 0 ? wilson_interval(found->percent, scored * scored / squares)
                                  : (percent_range){found->percent, found->percent};
    return true;
}
