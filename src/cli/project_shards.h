/* Splits the projects of --each among shards. */
#ifndef CLI_PROJECT_SHARDS_H
#define CLI_PROJECT_SHARDS_H

#include "cli/command.h"

/* Runs those that fall to the call's --shard, and marks the results as that shard's. */
enum status run_shard_of_projects(const invocation *call);

#endif
