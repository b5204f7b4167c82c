#include "cli/gap_news.h"

#include <unistd.h>

#include "cli/command.h"
#include "os/colour.h"
#include "report/formats.h"
#include "report/gap_words.h"
#include "results/gap_changes.h"

struct gap_news {
    gap_analysis found;
    size_t *left;    /* For each gap, so many of its mutants are not known to be killed. */
    node_map gap_of; /* This gives the rank of each such mutant's gap by its id, and else 0. */
    pthread_mutex_t lock;
};

static const sx_node *key_of(const result *mutant) {
    return sx_integer((int64_t)mutant->record.id);
}

gap_news *start_news(const results *run) {
    gap_news *news = NEW(gap_news);
    *news = (gap_news){find_gaps(run), .lock = PTHREAD_MUTEX_INITIALIZER};
    news->left = NEW_ARRAY(size_t, news->found.gaps.count);
    for (size_t i = 0; i < news->found.gaps.count; i++) {
        missed_list mutants = news->found.gaps.items[i].mutants;
        news->left[i] = mutants.count;
        for (size_t k = 0; k < mutants.count; k++)
            node_map_add(&news->gap_of, key_of(mutants.items[k].mutant))->number = i + 1;
    }
    return news;
}

hash_list open_mutants(const gap_news *news) {
    hash_list ids = {0};
    for (size_t i = 0; i < news->found.gaps.count; i++)
        for (size_t k = 0; k < news->found.gaps.items[i].mutants.count; k++) {
            const result *mutant = news->found.gaps.items[i].mutants.items[k].mutant;
            if (node_map_find(&news->gap_of, key_of(mutant))->number > 0)
                PUSH(ids, mutant->record.id);
        }
    return ids;
}

static void tell_gap(const gap *gap, colour colour, const char *word, const char *rest) {
    buffer out = {0};
    put_coloured(&out, wants_colour(STDOUT_FILENO) ? colour : PLAIN, text_of(word));
    put_format(&out, " %s: %s%s\n", gap_place(gap),
               string_of(gap->lead->mutant->record.description), rest);
    print_buffer(&out);
}

static void tell_state(const gap *gap, size_t left, bool was_told_closed) {
    size_t count = gap->mutants.count;
    if (left == 0)
        tell_gap(gap, GREEN, "Closed:", count > 1 ? format(" (and %zu more)", count - 1) : "");
    else
        tell_gap(gap, YELLOW, was_told_closed ? "Still open:" : "Narrowed:",
                 format(" (%zu of %zu mutants left)", left, count));
}

void tell_kill(void *context, const mutant *killed) {
    gap_news *news = context;
    pthread_mutex_lock(&news->lock);
    size_t *rank = &node_map_add(&news->gap_of, key_of(killed->result))->number;
    if (*rank > 0 && --news->left[*rank - 1] == 0)
        tell_state(&news->found.gaps.items[*rank - 1], 0, false);
    *rank = 0;
    pthread_mutex_unlock(&news->lock);
}

void tell_changes(const gap_news *news, const results *later) {
    gap_changes changes = compare_gaps(&news->found, later);
    bool in_colour = wants_colour(STDOUT_FILENO);
    buffer out = {0};
    for (size_t i = 0; i < news->found.gaps.count; i++) {
        const gap *gap = &news->found.gaps.items[i];
        bool was_told_closed = news->left[i] == 0;
        if (was_told_closed ? changes.left[i] > 0 : changes.has_kill[i])
            tell_state(gap, changes.left[i], was_told_closed);
        else if (!was_told_closed && changes.left[i] == 0)
            tell_gap(gap, PLAIN, "Gone:", "");
    }
    put_open_gaps(&out, &changes.opened, in_colour);
    put_score_lines(&out, later, in_colour);
    print_buffer(&out);
}
