/* Describes one mutant, as every listing and report shows it. */
#ifndef RESULTS_RECORD_H
#define RESULTS_RECORD_H

#include "engine/splice.h"
#include "select/chooser.h"

typedef struct {
    sx_text file, mutator, form, description;
    sx_text original, replacement; /* cut short when long */
    uint64_t index, id;
    sx_place place;
    edit_list edits;
    const char
        *parts; /* "3+17" for a higher-order mutant, whose `index` only sorts it; else NULL */
} record;

/* Gives the index as users write it. */
const char *index_text(const record *record);

/* Starts as {{source}}. Its records are valid until it makes the next. */
typedef struct {
    splicer splicer;
    buffer description, original, replacement;
    const sx_node *form, *node; /* those of the latest record, as neighbours often share them */
    record latest;
} recorder;

const record *record_of(recorder *recorder, const sx_mutant *mutant, uint64_t id);

/* A higher-order mutant has its first part's place, and the words of all joined. */
const record *record_of_chosen(recorder *recorder, const chosen *mutant, uint64_t id);

/* Makes a copy that outlasts its recorder's next record. */
record lasting_record(const record *record);

/* This is the inverse of sx_place_of. */
size_t offset_of_place(const sx_source *source, sx_place place);

#endif
