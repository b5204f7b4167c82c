#include "corpus/choice.h"

struct chooser {
    sx_cursor *cursor;
};

chooser *start_choosing(const choice *choice, const sx_source *source) {
    chooser *chooser = NEW(struct chooser);
    chooser->cursor = sx_mutants(choice->plan, source);
    return chooser;
}

bool next_chosen(chooser *chooser, chosen *next) {
    *next = (chosen){0};
    return sx_next(chooser->cursor, &next->mutant);
}

uint64_t chosen_id(chooser *chooser) { return sx_mutant_id(chooser->cursor); }
