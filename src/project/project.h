/* The files of a project's snapshot, and which of them each may load. */
#ifndef PROJECT_PROJECT_H
#define PROJECT_PROJECT_H

#include "datum/node_map.h"
#include "project/outline.h"
#include "project/snapshot.h"
#include "select/files.h"

typedef struct project_file project_file;
typedef ARRAY(project_file *) file_list;

/* How to run a test file. */
typedef struct {
    name_list arguments;
    const char *folder; /* A Scheme runs it from here. With NULL that is the root. */
    double seconds;     /* It fails if it takes longer. With 0 there is no such limit. */
    bool is_unlisted;   /* The project has a list of its tests here, without this file. */
    bool takes_lock;    /* It must not run beside another trial. */
    bool is_unseeded;   /* It makes random numbers that sxmut cannot seed. */
    /* Other tests run it anyway, so it runs on its own only if it has a `test` submodule. */
    bool needs_submodule;
} test_settings;

struct project_file {
    const char *path; /* It is from the root, or absolute for a neighbour that a source names. */
    size_t number;    /* This is its place in the project's list. */
    sx_text text;     /* It is empty unless this is a source. */
    uint64_t hash;    /* This covers its path, and a source's contents and mode. */
    bool is_source;
    enum { NO_TEST, MAY_HOLD_TESTS, HOLDS_TESTS } tests;
    test_settings settings;
    const sx_source *source; /* This is NULL unless it is a source that can be read. */
    file_list named;         /* It names these sources, by path or as a library. */
    file_list runs;          /* It is sure to run these when it is loaded. */
    file_list test_runs;     /* It is sure to run these when it is run as a test. */
    bool may_load_any;       /* It also finds code in ways that its text does not show. */
    outline *outline;        /* This is NULL unless the file holds code. */
    void *units, *names;     /* Its language may keep what it has worked out here. */
};

/* A folder of the project whose files can be required by a library's name. */
typedef struct {
    const char *name; /* "" if each folder in it is a collection */
    const char *folder;
} collection;

typedef struct {
    const char *root;
    snapshot *snapshot;
    file_list files;
    node_map by_path;
    ARRAY(collection) collections;
    const void *libraries;   /* A Scheme keeps here where its libraries are found. */
    name_list tests_not_run; /* Its own list has these tests, which its language cannot run. */
    name_list study_inputs;  /* Its language was seen to take these while it found the tests. */
} project;

/* A source in `parsed` is not parsed again, if the snapshot has the same text. */
project *read_project(snapshot *snapshot, source_files parsed);

/* Returns NULL if the project has no such file. */
project_file *file_at(const project *project, const char *path);

/* Gives the file that a path from this file's folder leads to, or NULL. */
project_file *file_beside(const project *project, const project_file *file, const char *name);

/* Whether the datum holds one of these symbols, at any depth. */
bool mentions_any(const sx_node *node, const char *symbols);

/* For each file of the project, whether running this one may load it. */
const bool *files_loaded_by(const project *project, const char *path);

/* Reads and hashes a file. One that is too large to read goes by its size and time. */
uint64_t hash_of_file(const char *place, sx_text *text);

/* Hashes any file of the project by its bytes. */
uint64_t hash_of_contents(const project *project, const project_file *file);

/* Makes the file's copy new. Racket and Guile take bytecode from outside the project too, unless
 * the source is newer. */
void renew_time(const project *project, const project_file *file);

/* Gives a source with the same tree under another name. */
const sx_source *renamed_source(const sx_source *source, const char *name);

#endif
