#include "results/record.h"

static sx_text cut_short(buffer *storage, sx_text text) {
    enum { LONGEST = 120 };
    if (text.length <= LONGEST)
        return text;
    for (text.length = LONGEST; text.length > 0 && (text.bytes[text.length] & 0xC0) == 0x80;)
        text.length--;
    storage->length = 0;
    put_text(storage, text);
    put_string(storage, "...");
    return buffer_text(storage);
}

const record *record_of(recorder *recorder, const sx_mutant *mutant, uint64_t id) {
    splicer *s = &recorder->splicer;
    record *record = &recorder->latest;
    if (recorder->form != mutant->form) {
        record->file = text_of(s->source->name);
        record->form = form_name(recorder->form = mutant->form);
    }
    if (recorder->node != mutant->mutation.node)
        record->place = sx_place_of(s->source, (recorder->node = mutant->mutation.node)->start);
    splice_mutation(s, mutant->mutation);
    recorder->description.length = 0;
    put_description(&recorder->description, s, mutant->mutation.operation);
    record->mutator = text_of(mutant->mutator->name);
    record->description = buffer_text(&recorder->description);
    record->original = cut_short(&recorder->original, s->original);
    record->replacement = cut_short(&recorder->replacement, s->replacement);
    record->index = mutant->index;
    record->id = id;
    record->edits = s->edits;
    return record;
}

static sx_text copy_of(sx_text text) { return (sx_text){string_of(text), text.length}; }

record lasting_record(const record *original) {
    record copy = *original;
    copy.description = copy_of(copy.description);
    copy.original = copy_of(copy.original);
    copy.replacement = copy_of(copy.replacement);
    copy.edits = (edit_list){0};
    for (size_t i = 0; i < original->edits.count; i++) {
        sx_edit edit = original->edits.items[i];
        PUSH(copy.edits, (sx_edit){edit.start, edit.end, copy_of(edit.text)});
    }
    return copy;
}

static sx_text joined(sx_text first, const char *between, sx_text second) {
    buffer all = {0};
    put_text(&all, first);
    put_string(&all, between);
    put_text(&all, second);
    return buffer_text(&all);
}

const record *record_of_chosen(recorder *recorder, const chosen *mutant, uint64_t id) {
    const picked *combined = mutant->combined;
    if (!combined)
        return record_of(recorder, &mutant->mutant, id);
    record *all = NEW(record);
    *all = lasting_record(record_of(recorder, combined->parts.items, id));
    all->parts = index_text(all);
    for (size_t i = 1; i < combined->parts.count; i++) {
        const record *next = record_of(recorder, &combined->parts.items[i], id);
        all->parts = format("%s+%s", all->parts, index_text(next));
        all->mutator = joined(all->mutator, "+", next->mutator);
        all->description = joined(all->description, "; ", next->description);
        all->original = joined(all->original, "; ", next->original);
        all->replacement = joined(all->replacement, "; ", next->replacement);
    }
    all->index = mutant->mutant.index;
    all->edits = combined->edits;
    return all;
}

const char *index_text(const record *record) {
    return record->parts ? record->parts : format("%ju", record->index);
}

size_t offset_of_place(const sx_source *source, sx_place place) {
    size_t low = 0;
    for (size_t high = source->text.length; low < high;) {
        size_t middle = high - (high - low) / 2;
        sx_place found = sx_place_of(source, middle);
        if (found.line < place.line || (found.line == place.line && found.column <= place.column))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
