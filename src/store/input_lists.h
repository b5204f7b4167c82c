/* Keeps the lists of inputs that verdicts depend on, in an output folder. Each is named after its
 * hash. A list that is lost or damaged only keeps its verdicts from being reused. */
#ifndef STORE_INPUT_LISTS_H
#define STORE_INPUT_LISTS_H

#include "base/text.h"

void save_input_list(const char *output, sx_text list);
bool load_input_list(const char *output, uint64_t name, sx_text *list);
void copy_input_lists(const char *from, const char *to);

/* Removes the lists whose names are not in this text. */
void remove_unused_input_lists(const char *output, const char *keys);

/* Whether some list names this file of the project, by its path from the root. */
bool is_listed_input(const char *output, const char *path);

/* Whether sxmut would write such a file. */
bool is_input_list(const char *path);

#endif
