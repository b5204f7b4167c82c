/* The compiled modules that a run's workers share, and that the output folder keeps for the next
 * run. worker/build.rkt tells whether a module still fits the project's files. All of them go when
 * anything else has changed that the builds were seen to use, such as a library. */
#ifndef RACKET_BUILD_CACHE_H
#define RACKET_BUILD_CACHE_H

#include "runner/runner.h"

/* Every worker can read this folder, and none can change it. */
const char *build_folder(const snapshot *snapshot);

/* Fills the folder from the last run's, unless this run has done so already. */
bool open_builds(const run_setting *setting, sx_error *error);

/* Notes what a build has used. Every verdict depends on that, and on what the earlier builds used.
 */
void add_build_inputs(const run_setting *setting, name_list observed);

/* A failure here costs only the next run's time, so it is not reported. */
void keep_builds(const run_setting *setting);

/* Waits until no other workspace holds the module, unless that would never end. */
void claim_module(const workspace *workspace, const char *key);

/* With `is_built`, the module is taken from the workspace's temporary folder. */
void release_module(const workspace *workspace, const char *key, bool is_built);
void release_modules(const workspace *workspace);

#endif
