#include "results/accepted.h"

#include <unistd.h>

#include "base/hash.h"
#include "engine/id.h"

/* A mutant of the run, with the entry that would accept it. */
typedef struct {
    result *mutant;
    accepted_entry entry;
} described;

typedef ARRAY(described) described_list;

/* A source as the run found it, or as it is now. */
typedef struct {
    const char *path;
    file_results *listed; /* This is NULL for one that is read now. */
    site_index index;     /* It has no source if the text does not read. */
    name_list mutators;   /* The mutants of these are in the map below. */
    node_map mutants;     /* This is keyed by `place_key`. */
} known_source;

typedef struct {
    results *results;
    node_map of_run, on_disk; /* These give a known_source by its path. */
    node_map taken;           /* Some entry stands for each of these place keys. */
} matcher;

static const char *from_here(const char *path) {
    const char *within = path_from_root(real_path("."), path);
    return within ? within : path;
}

static const sx_node *place_key(const accepted_entry *entry, const sx_node *node) {
    uint64_t key = hash_add(hash_text(text_of(entry->file)), hash_text(text_of(entry->mutator)));
    key = hash_add(hash_add(key, stable_hash(entry->site.from)), stable_hash(entry->site.to));
    return sx_integer((int64_t)hash_add(hash_add(key, node->start), node->end));
}

static void read_source(known_source *known, const sx_source *source) {
    known->index = source ? index_sites(source) : (site_index){0};
}

static void read_listed(known_source *known, const file_results *file) {
    known->path = from_here(file->path);
    read_source(known, sx_read_text(file->path, file->text, file->dialect, &(sx_error){0}));
}

/* An abbreviation would hide the parts of a higher-order mutant, so its id stands for them. */
static accepted_entry entry_for(const known_source *known, const result *mutant,
                                const sx_node **node) {
    site site = site_of(&known->index, &mutant->record.edits, node);
    if (mutant->record.parts)
        site.to = sx_list((const sx_node *[]){sx_symbol(id_string(mutant->record.id))}, 1);
    return (accepted_entry){known->path, string_of(mutant->record.mutator), site, "", "", ""};
}

/* One entry serves all the mutants of a mutator that make the same change in one place. */
static void describe_mutants(known_source *known, const char *mutator) {
    PUSH(known->mutators, mutator);
    for (size_t i = 0; i < known->listed->mutants.count; i++) {
        result *mutant = &known->listed->mutants.items[i];
        const sx_node *node;
        if (mutant->status == MUTANT_PRUNED || !text_is(mutant->record.mutator, mutator))
            continue;
        described next = {mutant, entry_for(known, mutant, &node)};
        node_map_entry *slot = node_map_add(&known->mutants, place_key(&next.entry, node));
        described_list *alike = slot->pointer = slot->pointer ? slot->pointer : NEW(described_list);
        PUSH(*alike, next);
    }
}

static described_list mutants_at(known_source *known, const accepted_entry *entry,
                                 const sx_node *node) {
    if (known->listed && !has_name(known->mutators, entry->mutator))
        describe_mutants(known, entry->mutator);
    const node_map_entry *slot = node_map_find(&known->mutants, place_key(entry, node));
    return slot ? *(described_list *)slot->pointer : (described_list){0};
}

static known_source *source_on_disk(matcher *m, const char *path) {
    node_map_entry *slot = node_map_add(&m->on_disk, sx_bytes(text_of(path)));
    if (!slot->pointer) {
        known_source *made = slot->pointer = NEW(known_source);
        made->path = path;
        read_source(made, sx_read_file(path, SX_DETECT, &(sx_error){0}));
    }
    return slot->pointer;
}

static known_source *source_at(matcher *m, const char *path) {
    const node_map_entry *slot = node_map_find(&m->of_run, sx_bytes(text_of(path)));
    known_source *known = slot ? slot->pointer : source_on_disk(m, path);
    if (!known->path)
        read_listed(known, known->listed);
    return known;
}

static site_matches matches_in(const known_source *known, const accepted_entry *entry) {
    return known->index.source ? find_site(&known->index, &entry->site) : (site_matches){0};
}

/* An entry whose file is no more moves to one that has the very same site. */
static const char *file_now(matcher *m, const accepted_entry *entry) {
    if (source_at(m, entry->file)->listed || access(entry->file, F_OK) == 0)
        return entry->file;
    source_files all = find_sources((const char *[]){"."}, 1);
    for (size_t i = 0; i < all.count; i++)
        if (matches_in(source_at(m, all.items[i].path), entry).is_exact)
            return all.items[i].path;
    return entry->file;
}

static const described *first_undetected(described_list mutants) {
    for (size_t i = 0; i < mutants.count; i++)
        if (is_undetected(mutants.items[i].mutant->status))
            return &mutants.items[i];
    return NULL;
}

/* Once twins have come or gone, their order tells nothing. The entry then goes to one that a change
 * has left alone, and else to one that needs it. */
static const sx_node *chosen_twin(matcher *m, known_source *known, const accepted_entry *entry,
                                  node_array twins) {
    const sx_node *best = NULL;
    int most = 0;
    for (size_t i = 0; i < twins.count; i++) {
        described_list mutants = mutants_at(known, entry, twins.items[i]);
        int merit = twins.count == entry->site.twins                 ? i + 1 == entry->site.nth
                    : mutants.count == 0 && m->results->is_of_change ? 3
                    : first_undetected(mutants)                      ? 2
                                                                     : 1;
        if (merit > most && !node_map_find(&m->taken, place_key(entry, twins.items[i]))) {
            best = twins.items[i];
            most = merit;
        }
    }
    return best;
}

static const char *items_in_words(const sx_node *list) {
    sx_text text = sx_write(list, SX_RACKET);
    return list->length > 0 ? format("%.*s", (int)text.length - 2, text.bytes + 1) : "nothing";
}

static const char *change_in_words(const accepted_entry *entry) {
    const site *site = &entry->site;
    return format("%s -> %s%s%s", items_in_words(site->from), items_in_words(site->to),
                  site->in->length > 0 ? " in " : "",
                  site->in->length > 0 ? sx_write(site->in, SX_RACKET).bytes : "");
}

static void add_outdated(matcher *m, const accepted_entry *entry, bool is_gone) {
    PUSH(m->results->outdated, (outdated_entry){entry->file, entry->site.function,
                                                change_in_words(entry), is_gone, entry->why});
}

/* A source that does not read tells nothing, and a run may be older than the entry. */
static bool is_gone(matcher *m, const accepted_entry *entry) {
    const known_source *now = source_on_disk(m, entry->file);
    return now->index.source ? matches_in(now, entry).nodes.count == 0
                             : access(entry->file, F_OK) != 0;
}

/* Returns false if the entry is outdated. */
static bool apply_entry(matcher *m, accepted_entry *entry) {
    known_source *known = source_at(m, entry->file);
    node_array twins = matches_in(known, entry).nodes;
    const sx_node *node = chosen_twin(m, known, entry, twins);
    if (!node && twins.count == 0 && !is_gone(m, entry))
        return true;
    if (!node) {
        add_outdated(m, entry, true);
        return false;
    }
    node_map_add(&m->taken, place_key(entry, node));
    described_list mutants = mutants_at(known, entry, node);
    const described *missed = first_undetected(mutants);
    for (size_t i = 0; i < mutants.count; i++)
        if (is_undetected(mutants.items[i].mutant->status))
            mutants.items[i].mutant->accepted = entry->why;
    if (missed)
        entry->site = missed->entry.site;
    if (missed || mutants.count == 0 || !is_detected(mutants.items[0].mutant->status))
        return true;
    add_outdated(m, entry, false);
    return false;
}

static matcher start_matching(results *results) {
    matcher m = {.results = results};
    for (size_t i = 0; i < results->files.count; i++) {
        known_source *known = NEW(known_source);
        known->listed = &results->files.items[i];
        node_map_add(&m.of_run, sx_bytes(text_of(from_here(known->listed->path))))->pointer = known;
    }
    return m;
}

static size_t *place_in(node_map *places, const accepted_entry *entry) {
    return &node_map_add(places, sx_bytes(text_of(entry_key(entry))))->number;
}

static const char *either(const char *first, const char *second) { return *first ? first : second; }

/* A merge may have left an entry twice, with its reason on either line. */
static accepted_entries distinct_entries(matcher *m, accepted_entries all) {
    accepted_entries distinct = {NEW_ARRAY(accepted_entry, all.count), 0, all.count};
    node_map places = {0};
    for (size_t i = 0; i < all.count; i++) {
        accepted_entry entry = all.items[i];
        entry.file = file_now(m, &entry);
        size_t *place = place_in(&places, &entry);
        if (*place == 0) {
            PUSH(distinct, entry);
            *place = distinct.count;
        }
        accepted_entry *known = &distinct.items[*place - 1];
        known->why = either(known->why, entry.why);
        known->above = either(known->above, entry.above);
        known->beside = either(known->beside, entry.beside);
    }
    return distinct;
}

/* The entries that fit exactly choose first. */
accepted_list apply_accepted(accepted_list list, results *results) {
    matcher m = start_matching(results);
    accepted_entries all = distinct_entries(&m, list.entries);
    bool *is_exact = NEW_ARRAY(bool, all.count);
    list.entries = (accepted_entries){0};
    results->has_accepted_file = list.exists;
    for (size_t i = 0; i < all.count; i++)
        is_exact[i] = matches_in(source_at(&m, all.items[i].file), &all.items[i]).is_exact;
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < all.count; i++)
            if (is_exact[i] == (round == 0)) {
                accepted_entries *fate =
                    apply_entry(&m, &all.items[i]) ? &list.entries : &list.outdated;
                PUSH(*fate, all.items[i]);
            }
    return list;
}

void add_accepted(accepted_list *list, missed_list mutants, const char *why) {
    known_source known = {0};
    node_map places = {0};
    for (size_t i = 0; i < list->entries.count; i++)
        *place_in(&places, &list->entries.items[i]) = i + 1;
    for (size_t i = 0; i < mutants.count; i++) {
        if (i == 0 || mutants.items[i].file != mutants.items[i - 1].file)
            read_listed(&known, mutants.items[i].file);
        if (!known.index.source)
            continue;
        accepted_entry entry = entry_for(&known, mutants.items[i].mutant, &(const sx_node *){0});
        size_t *place = place_in(&places, &entry);
        if (*place == 0) {
            entry.why = mutants.items[i].mutant->accepted ? mutants.items[i].mutant->accepted : "";
            PUSH(list->entries, entry);
            *place = list->entries.count;
        }
        if (why)
            list->entries.items[*place - 1].why = why;
    }
}
