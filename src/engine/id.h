/* Ids as users see them: `m` and sixteen hexadecimal digits. */
#ifndef ENGINE_ID_H
#define ENGINE_ID_H

#include "base/text.h"

void put_id(buffer *out, uint64_t id);
const char *id_string(uint64_t id);
bool parse_id(const char *text, uint64_t *id);

/* Moves the cursor to the mutant with this id, if one lies ahead, and gives it as sx_next would. */
bool find_id(sx_cursor *cursor, uint64_t id, sx_mutant *mutant);

#endif
