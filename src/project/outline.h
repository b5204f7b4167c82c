/* A file's code as a list of hashes, with the rule for which of them a test depends on, given the
 * units that it ran. A hash that a later outline still has stands for code that is unchanged. */
#ifndef PROJECT_OUTLINE_H
#define PROJECT_OUTLINE_H

#include "base/memory.h"
#include "base/text.h"

typedef ARRAY(uint64_t) hash_list;

/* Every outline starts with these hashes. */
enum {
    OF_PATH,     /* This says only that the file exists. */
    OF_WHOLE,    /* This covers all of its code. */
    OF_SKELETON, /* This covers what counts whenever the file is loaded, such as its macros. */
    OF_NAMES,    /* This covers its definitions less their bodies, and its exports. */
    FIXED_HASHES
};

#define NO_UNIT SIZE_MAX

/* Forms that run one after another: a module's, or those in a group of tests. Here and below, a
 * `place` is in the outline's list of hashes. */
typedef struct sequence sequence;
typedef ARRAY(const sequence *) sequence_list;

typedef struct {
    size_t place; /* This hash covers the form, less its inner units, and the steps before it. */
    size_t unit;
    sequence_list groups;
} step;

struct sequence {
    ARRAY(step) steps;
    size_t end; /* This is the place of a hash that also says that no more steps follow. */
};

typedef struct {
    size_t place, unit;
} function_body;

typedef struct {
    hash_list hashes;
    ARRAY(function_body) bodies;
    sequence_list modules;
    const sequence *last; /* When the file is run as a test, nothing runs after this. */
    bool is_module;       /* It is in a known language, and a trace names it if it is loaded. */
} outline;

/* Gives an outline with no parts, so that any change of the contents changes all but OF_PATH. */
outline *whole_outline(const char *path, uint64_t contents);

/* Sets the flag of each hash that a test depends on. `idle` is as in a trace. If the file is the
 * test's own and `has_failed`, what would have run after the failure does not count. */
void mark_run_code(const outline *outline, sx_text idle, bool has_failed, bool *flags);

#endif
