/* Keeps the lists that bases name, in the output folder, and tells whether the inputs in them are
 * as they were. One thread at a time may use a book. */
#ifndef RUN_INPUT_BOOK_H
#define RUN_INPUT_BOOK_H

#include "project/dependencies.h"

typedef struct input_book input_book;

/* These are the names of two lists, and a hash of the state of their inputs. */
typedef struct {
    uint64_t common, own, state;
} input_record;

input_book *open_input_book(dependencies *dependencies, const char *output);

/* Records the common inputs and a trial's own, with those of an earlier record, which may be NULL.
 * Returns false if their state is not known. */
bool record_inputs(input_book *book, name_list observed, const input_record *earlier,
                   input_record *record);

bool inputs_hold(input_book *book, input_record record);

/* Records the common inputs with all that was recorded or found to hold, in a form that can be
 * checked before the project is studied. Returns false if their state is not known. */
bool record_all_inputs(input_book *book, input_record *record);

#endif
