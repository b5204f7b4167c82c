/* Describes one mutant, as every listing and report shows it. */
#ifndef RESULTS_RECORD_H
#define RESULTS_RECORD_H

#include "engine/splice.h"

typedef struct {
    sx_text file, mutator, form, description;
    sx_text original, replacement; /* cut short when long */
    uint64_t index, id;
    sx_place place;
    edit_list edits;
} record;

/* Starts as {{source}}. Its records are valid until it makes the next. */
typedef struct {
    splicer splicer;
    buffer description, original, replacement;
    const sx_node *form, *node; /* those of the latest record, as neighbours often share them */
    record latest;
} recorder;

const record *record_of(recorder *recorder, const sx_mutant *mutant, uint64_t id);

/* Makes a copy that outlasts its recorder's next record. */
record lasting_record(const record *record);

/* This is the inverse of sx_place_of. */
size_t offset_of_place(const sx_source *source, sx_place place);

#endif
