/* Joining the results of shards. */
#ifndef RUN_MERGE_H
#define RUN_MERGE_H

#include "os/tree.h"

/* Refuses, before it writes anything, unless the folders are all the finished shards of one run. */
bool merge_shards(name_list folders, const char *out, sx_error *error);

#endif
