/* The files of a project's snapshot, and which of them each may load. */
#ifndef PROJECT_PROJECT_H
#define PROJECT_PROJECT_H

#include "datum/node_map.h"
#include "project/snapshot.h"
#include "select/files.h"

typedef struct project_file project_file;
typedef ARRAY(project_file *) file_list;

struct project_file {
    const char *path; /* It is from the root, or absolute for a neighbour that a source names. */
    size_t number;    /* This is its place in the project's list. */
    sx_text text;     /* It is empty for a very large file. */
    uint64_t hash;    /* This covers its path, contents and mode. */
    bool is_source, holds_tests;
    const sx_source *source; /* This is NULL unless it is a source that can be read. */
    file_list named;         /* It names these sources, by path or as a library. */
    bool may_load_any;       /* It also finds code in ways that its text does not show. */
    void *language_data;     /* Its language may keep what it has worked out here. */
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
} project;

/* A source in `parsed` is not parsed again, if the snapshot has the same text. */
project *read_project(snapshot *snapshot, source_files parsed);

/* Returns NULL if the project has no such file. */
project_file *file_at(const project *project, const char *path);

/* For each file of the project, whether running this one may load it. */
const bool *files_loaded_by(const project *project, const char *path);

/* Gives a source with the same tree under another name. */
const sx_source *renamed_source(const sx_source *source, const char *name);

#endif
