#include "report/findings.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/unicode.h"
#include "datum/node_map.h"
#include "engine/id.h"
#include "engine/registry.h"
#include "report/formats.h"
#include "report/gap_words.h"
#include "report/quote.h"
#include "report/repository.h"

typedef ARRAY(uint64_t) hash_list;

/* Hashes each line without its white space. Lines end as they do for sx_place_of. */
static hash_list line_hashes(sx_text text) {
    hash_list lines = {0};
    PUSH(lines, 0);
    for (const char *at = text.bytes, *end = at + text.length; at < end;) {
        uint32_t character = take_character(&at, end);
        if (character == '\n' || (character == '\r' && *at != '\n'))
            PUSH(lines, 0);
        else if (!is_whitespace(character))
            lines.items[lines.count - 1] = hash_add(lines.items[lines.count - 1], character);
    }
    return lines;
}

/* An id would change with any edit in the function. Mutants that hash alike are told apart by their
 * order, and detected ones count too, so that a new test changes no other fingerprint. */
static void find_fingerprints(uint64_t *found, node_map *seen, const file_results *file) {
    hash_list lines = line_hashes(file->text);
    uint64_t path = hash_text(text_of(file->path));
    for (size_t i = 0; i < file->mutants.count; i++) {
        const record *r = &file->mutants.items[i].record;
        uint64_t hash = hash_add(path, lines.items[(r->place.line - 1) % lines.count]);
        hash = hash_add(hash_add(hash, hash_text(r->form)), hash_text(r->mutator));
        hash = hash_add(hash, hash_text(r->description));
        found[i] = hash_add(hash, node_map_add(seen, sx_integer((int64_t)hash))->number++);
    }
}

/* Gives one for each mutant, file after file. */
static const uint64_t *fingerprints_of(const results *results) {
    size_t count = 0;
    for (size_t i = 0; i < results->files.count; i++)
        count += results->files.items[i].mutants.count;
    uint64_t *all = NEW_ARRAY(uint64_t, count);
    node_map seen = {0};
    for (size_t i = 0, done = 0; done < count; done += results->files.items[i++].mutants.count)
        find_fingerprints(all + done, &seen, &results->files.items[i]);
    return all;
}

const char *survivor_advice(sx_text mutator) {
    const sx_mutator *known = find_mutator(string_of(mutator));
    return known && known->survivor ? known->survivor : "No test notices this change.";
}

const char *mutant_command(const results *results, const char *verb, const result *mutant) {
    return format("sxmut %s %s %s%s", verb, path_as_operand(string_of(mutant->record.file)),
                  id_string(mutant->record.id), from_option(results));
}

static const char *message_of(const results *results, const gap *gap, const missed_mutant *missed) {
    const result *mutant = missed->mutant;
    bool is_lead = missed == gap->lead;
    buffer out = {0};
    put_string(&out, string_of(mutant->record.description));
    if (is_lead)
        put_format(&out, "\n%s", gap_explanation(gap, results->tests));
    if (is_lead && gap->check)
        put_format(&out, "\nAdd to %s:\n%s\n" EXPECTED_VALUE_NOTE, gap->check->test_file,
                   gap->check->text);
    else if (mutant->status == MUTANT_SURVIVED)
        put_format(&out, "\n%s", survivor_advice(mutant->record.mutator));
    else if (!is_lead)
        put_string(&out, "\nNo test reaches this code.");
    if (results->has_accepted_file)
        put_format(&out, "\nTo accept it: %s", mutant_command(results, "accept", mutant));
    return buffer_text(&out).bytes;
}

finding_list findings_of(const results *run) {
    results results = with_repository_paths(run);
    gap_analysis found = find_gaps(&results);
    const uint64_t *fingerprints = fingerprints_of(&results);
    finding_list leads = {0}, others = {0};
    for (size_t i = 0; i < found.new_count; i++) {
        const gap *gap = &found.gaps.items[i];
        const char *name = format("%sgap %zu", results.has_accepted_file ? "new " : "", i + 1);
        size_t count = gap->mutants.count;
        for (const missed_mutant *next = gap->mutants.items; next < gap->mutants.items + count;
             next++) {
            finding made = {next->file,
                            next->mutant,
                            next == gap->lead,
                            name,
                            message_of(&results, gap, next),
                            format("%016" PRIx64, fingerprints[next->number])};
            if (made.is_lead && count > 1)
                made.gap = format("%s with %zu more", name, count - 1);
            PUSH(*(made.is_lead ? &leads : &others), made);
        }
    }
    for (size_t i = 0; i < others.count; i++)
        PUSH(leads, others.items[i]);
    return leads;
}

const char *outdated_place(const outdated_entry *entry) {
    return format("%s%s%s", entry->file, *entry->function ? " in " : "", entry->function);
}

name_list notes_on_run(const results *results) {
    status_counts counts = count_statuses(results);
    name_list notes = {0};
    percent_range interval;
    if (touches_no_mutant(results))
        PUSH(notes, NO_MUTANT_NOTE);
    else if (results->is_of_change)
        PUSH(notes, "Only the mutants of the change were tested.");
    if (results->population > 0)
        PUSH(notes, format("The sample was drawn from %" PRIu64 " mutants.%s", results->population,
                           score_interval(&counts, results->population, &interval)
                               ? format(" The 95%% confidence interval is %.1f%% to %.1f%%.",
                                        interval.low, interval.high)
                               : ""));
    if (weighted_sentence(results))
        PUSH(notes, weighted_sentence(results));
    if (results->rerun && counts.of[MUTANT_PENDING] > 0)
        PUSH(notes,
             format("The run is unfinished, with %" PRIu64 " pending.", counts.of[MUTANT_PENDING]));
    if (results->unread.length > 0)
        PUSH(notes, "The run leaves out sources that could not be read.");
    return notes;
}
