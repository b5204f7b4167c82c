#include "base/hash.h"

#include <xxhash.h>

uint64_t hash_text(sx_text text) { return XXH3_64bits(text.bytes, text.length); }
