#include "cli/filters.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/git.h"
#include "os/machine.h"
#include "select/changes.h"
#include "select/sample.h"

const option filter_options[] = {
    {"index", "LIST", .help = "only these indexes of each file, as in 3,10-19,50-,3+17"},
    {"form", "NAME", .help = "only the top-level forms of this name", .is_repeatable = true},
    {"only", "LIST", .help = "only these mutators and sets; unlike -m, it keeps the indexes"},
    {"exclude", "GLOB", .help = "leave out the files and folders that match",
     .is_repeatable = true},
    {"in-diff", "FILE", .help = "only the lines that a unified diff changes; - is standard input"},
    {"since", "REF", .help = "only what has changed since git's merge base with REF"},
    {"sample", "N", .help = "N mutants at random, the same on every machine"},
    {"seed", "S", .help = "which sample to draw (default: 0)"},
    {"per-mutator", NULL, .help = "draw N of each mutator"},
    {"per-file", NULL, .help = "draw N of each file"},
    {"per-form", NULL, .help = "draw N of each top-level form"},
    {"order", "K", .help = "draw sets of K mutants of one file, to be made together"},
    {"shard", "K/N", .help = "the K-th of N disjoint parts, from 1; applied last"},
    {0},
};

const option job_options[] = {
    {"jobs", "N", .help = "how many to work on at once (default: the processors)", .letter = 'j'},
    {0},
};

size_t jobs_from(const invocation *call) {
    enum { MOST_JOBS = 1024 };
    uint64_t jobs = option_number(call, "jobs", 0);
    if (!option_value(call, "jobs"))
        return available_resources().processors;
    if (jobs < 1 || jobs > MOST_JOBS)
        usage_error(call, "--jobs must be from 1 to %d", MOST_JOBS);
    return jobs;
}

const option prune_options[] = {
    {"prune", NULL, .help = "leave out the mutants that are not worth testing"},
    {0},
};

/* Gives each value of a repeatable option, split at its commas. */
static name_list listed_values(const invocation *call, const char *name) {
    name_list values = option_values(call, name), parts = {0};
    for (size_t i = 0; i < values.count; i++)
        for (char *rest = string_of(text_of(values.items[i])); rest;)
            PUSH(parts, strsep(&rest, ","));
    return parts;
}

/* The range that comes with it holds no mutant, and keeps the others out. */
static void add_pick(filters *filters, ranks indexes) {
    for (size_t i = 0; i < filters->picks.count; i++)
        if (strcmp(indexes_text(filters->picks.items[i].indexes), indexes_text(indexes)) == 0)
            return;
    PUSH(filters->picks, (pick){.indexes = indexes});
    PUSH(filters->indexes, (index_range){UINT64_MAX, UINT64_MAX});
}

static void add_indexes(const invocation *call, filters *filters) {
    name_list parts = listed_values(call, "index");
    for (size_t i = 0; i < parts.count; i++) {
        if (strchr(parts.items[i], '+')) {
            add_pick(filters, indexes_from(call, parts.items[i]));
            continue;
        }
        char *last = string_of(text_of(parts.items[i]));
        index_range range = {.first = whole_number(call, "an index", strsep(&last, "-"))};
        range.last = !last   ? range.first
                     : *last ? whole_number(call, "an index", last)
                             : UINT64_MAX;
        if (range.last < range.first)
            usage_error(call, "the range %s runs backwards", parts.items[i]);
        PUSH(filters->indexes, range);
    }
    SORT(filters->indexes, by_leading_number);
}

static const bool *only_from(const invocation *call, const sx_plan *plan) {
    name_list lists = option_values(call, "only");
    bool *only = lists.count > 0 ? NEW_ARRAY(bool, plan->mutators.count) : NULL;
    for (size_t i = 0; i < lists.count; i++) {
        sx_mutators named;
        sx_error error;
        bool is_any_listed = false;
        if (!sx_mutators_parse(lists.items[i], &named, &error))
            quit_with(&error);
        for (size_t k = 0; k < plan->mutators.count; k++)
            for (size_t n = 0; n < named.count; n++)
                if (named.items[n] == plan->mutators.items[k])
                    is_any_listed = only[k] = true;
        if (!is_any_listed)
            usage_error(call, "--only %s names none of the mutators in use; add it with -m",
                        lists.items[i]);
    }
    return only;
}

shard_number shard_from(const invocation *call) {
    enum { MOST_SHARDS = 1000000 };
    const char *value = option_value(call, "shard");
    shard_number shard = {0};
    if (!value)
        return shard;
    char *count = string_of(text_of(value));
    const char *number = strsep(&count, "/");
    if (!count)
        usage_error(call, "--shard takes K/N, as in 1/4, not `%s`", value);
    shard.number = whole_number(call, "the K of --shard", number) - 1;
    shard.count = whole_number(call, "the N of --shard", count);
    if (shard.number >= shard.count || shard.count > MOST_SHARDS)
        usage_error(call, "--shard K/N needs 1 <= K <= N <= %d, not `%s`", MOST_SHARDS, value);
    return shard;
}

/* Only pruning and runs pay for the analysis that balancing needs. */
void apply_shard(const invocation *call, choice *choice) {
    shard_number shard = option_value(call, "each") ? (shard_number){0} : shard_from(call);
    if (shard.count > 1 && (choice->filters.prunes || choice->filters.is_for_run))
        balance_shards(choice, jobs_from(call));
    choice->filters.shard = shard;
}

source_files without_excluded(const invocation *call, source_files files) {
    name_list patterns = option_values(call, "exclude");
    source_files kept = {0};
    for (size_t i = 0; i < files.count; i++)
        if (!matches_any_glob(patterns, files.items[i].path))
            PUSH(kept, files.items[i]);
    return kept;
}

/* The diff is read only once, as it may be a pipe. */
static patch patch_at(const char *path, const char *name) {
    enum { DIFF_SIZE_LIMIT = 256 << 20 };
    static sx_text text;
    sx_error error;
    patch patch;
    if (!(text.bytes ||
          (strcmp(path, "-") == 0 ? read_stream(STDIN_FILENO, name, DIFF_SIZE_LIMIT, &text, &error)
                                  : read_file(path, DIFF_SIZE_LIMIT, &text, &error))) ||
        !read_patch(name, text, &patch, &error))
        quit_with(&error);
    return patch;
}

static void mark_patched(source_files files, const char *name, patch patch) {
    source_files missing = {0};
    sx_error error;
    if (!mark_changed(files, name, patch, &missing, &error))
        quit_with(&error);
    for (size_t i = 0; i < missing.count; i++)
        print_error(&(sx_error){
            .file = name,
            .message = format("skipped %s: there is no such file here", missing.items[i].path)});
}

static void mark_since(source_files files, const char *ref) {
    changed_spans *whole = NEW(changed_spans);
    PUSH(*whole, (sx_span){0, SIZE_MAX});
    mark_patched(files, "git diff", patch_since(merge_base_with(ref), files));
    name_list untracked = untracked_files();
    for (size_t i = 0; i < files.count; i++)
        if (files.items[i].changes == NULL && has_name(untracked, real_path(files.items[i].path)))
            files.items[i].changes = whole;
}

static void keep_changed(choice *choice) {
    source_files kept = {0};
    for (size_t i = 0; i < choice->files.count; i++) {
        source_file file = choice->files.items[i];
        if (choice->filters.also.homes.count > 0 && file.source)
            add_wanted(&file, choice->plan, &choice->filters.also);
        if (!file.changes && file.also.count > 0)
            file.changes = NEW(changed_spans);
        if (file.changes)
            PUSH(kept, file);
    }
    choice->files = kept;
}

static void apply_change(const invocation *call, choice *choice) {
    const char *path = option_value(call, "in-diff"), *ref = option_value(call, "since");
    if (!path && !ref)
        return;
    if (path && ref)
        usage_error(call, "give either --in-diff or --since");
    for (size_t i = 0; i < choice->files.count; i++)
        if (strcmp(choice->files.items[i].path, "-") == 0)
            usage_error(call, "--%s needs the sources as files, not on standard input",
                        path ? "in-diff" : "since");
    const char *name = path && strcmp(path, "-") == 0 ? STDIN_NAME : path;
    if (path)
        mark_patched(choice->files, name, patch_at(path, name));
    else
        mark_since(choice->files, ref);
    choice->is_of_change = choice->files.count > 0;
    keep_changed(choice);
}

static stratification strata_from(const invocation *call) {
    const char *names[] = {
        [PER_MUTATOR] = "per-mutator", [PER_FILE] = "per-file", [PER_FORM] = "per-form"};
    stratification chosen = UNSTRATIFIED;
    for (stratification kind = PER_MUTATOR; kind <= PER_FORM; kind++) {
        if (option_value(call, names[kind]) && (chosen || option_value(call, "order")))
            usage_error(call, "give only one of --per-mutator, --per-file, --per-form and --order");
        chosen = option_value(call, names[kind]) ? kind : chosen;
    }
    return chosen;
}

static void apply_sample(const invocation *call, choice *choice) {
    enum { LARGEST_SAMPLE = 5000000, MOST_SETS = 100000, HIGHEST_ORDER = 10 };
    sample_request request = {option_number(call, "sample", 0), option_number(call, "seed", 0),
                              strata_from(call), option_number(call, "order", 1)};
    const char *given = options_text(call, SAMPLE_NAMES);
    int limit = request.order > 1 ? MOST_SETS : LARGEST_SAMPLE;
    if (!*given)
        return;
    if (!option_value(call, "sample"))
        usage_error(call, "%s needs --sample N", given);
    if (request.size > (uint64_t)limit)
        usage_error(call, "--sample is limited to %d; --shard K/N takes a share of any size",
                    limit);
    if (request.order < 1 || request.order > HIGHEST_ORDER)
        usage_error(call, "--order must be from 1 to %d", HIGHEST_ORDER);
    if (choice->filters.picks.count > 0)
        usage_error(call, "--sample cannot draw from mutants such as 3+17; --order draws those");
    choice->seed = format("%ju", request.seed);
    (request.order > 1 ? draw_sets : draw_sample)(choice, request, jobs_from(call));
}

static void count_by_mutator(choice *choice) {
    sx_mutators mutators = choice->plan->mutators;
    mutator_count *counts = NEW_ARRAY(mutator_count, mutators.count);
    for (const source_file *file = choice->files.items;
         file < choice->files.items + choice->files.count; file++) {
        const tally *own =
            file->source ? tally_chosen(choose_in(choice, file, file->source)) : NULL;
        for (size_t i = 0; own && i < mutators.count; i++) {
            counts[i].equivalent += own[i].by_reason[PRUNED_EQUIVALENT];
            for (size_t reason = 0; reason < PRUNE_REASON_COUNT; reason++)
                counts[i].mutants += own[i].by_reason[reason];
        }
    }
    for (size_t i = 0; i < mutators.count; i++) {
        counts[i].mutator = mutators.items[i]->name;
        if (counts[i].mutants > 0)
            PUSH(choice->by_mutator, counts[i]);
    }
}

static bool has_form(source_file *file, sx_dialect dialect, const char *name) {
    sx_error error;
    if (file->is_named)
        keep_source(file, dialect);
    const sx_source *source = read_found(file, dialect, &error);
    const sx_node *forms = source ? sx_source_forms(source) : NULL;
    for (size_t i = 0; forms && i < sx_length(forms); i++)
        if (text_is(form_name(sx_item(forms, i)), name))
            return true;
    return false;
}

/* A misspelt name would otherwise look like a form with no mutants. */
static void note_if_absent(source_files files, sx_dialect dialect, const char *name) {
    for (size_t i = 0; i < files.count; i++)
        if (has_form(&files.items[i], dialect, name))
            return;
    print_error(&(sx_error){.message = format("no top-level form is named `%s`", name)});
}

choice choice_among(const invocation *call, source_files found, filters filters) {
    choice choice = {.dialect = dialect_from(call), .plan = plan_from(call), .filters = filters};
    choice.filters.forms = listed_values(call, "form");
    for (size_t i = 0; i < choice.filters.forms.count; i++)
        note_if_absent(found, choice.dialect, choice.filters.forms.items[i]);
    add_indexes(call, &choice.filters);
    choice.filters.only = only_from(call, choice.plan);
    choice.filter_words = options_text(call, FILTER_NAMES);
    shard_from(call);
    if (found.count == 0)
        print_error(&(sx_error){.message = "found no Racket or Scheme files"});
    choice.files = without_excluded(call, found);
    apply_change(call, &choice);
    if (filters.is_for_run && filters.explains && choice.filters.picks.count == 0 &&
        option_number(call, "order", 1) == 1)
        count_by_mutator(&choice);
    apply_sample(call, &choice);
    apply_shard(call, &choice);
    return choice;
}

choice operands_choice(const invocation *call) {
    return choice_among(call, find_sources(call->operands.items, call->operands.count),
                        (filters){.prunes = option_value(call, "prune") != NULL,
                                  .explains = option_value(call, "explain") != NULL});
}
