/* The files of a project's snapshot, and which of them each may load. */
#ifndef RUN_PROJECT_H
#define RUN_PROJECT_H

#include "datum/node_map.h"
#include "project/snapshot.h"
#include "reader/source.h"

typedef struct project_file project_file;
typedef ARRAY(project_file *) file_list;

struct project_file {
    const char *path; /* from the root; absolute for a neighbour that a source names */
    size_t number;    /* its place in the project */
    sx_text text;     /* empty for a very large file */
    uint64_t hash;    /* of its path, contents and mode */
    bool is_source;
    const sx_source *source; /* NULL unless it is a source that can be read */
    file_list named;         /* the sources that it names, by path or as a library */
    bool may_load_any;       /* it also finds code in ways that its text does not show */
};

/* A folder of the project whose files can be required by a library's name. */
typedef struct {
    const char *name; /* "" if each folder in it is a collection */
    const char *folder;
} collection;

typedef struct {
    const char *root;
    const snapshot *snapshot;
    file_list files;
    node_map by_path;
    ARRAY(collection) collections;
} project;

project *read_project(const snapshot *snapshot);

/* Once its collections are known. */
void find_dependencies(project *project);

/* NULL if there is none. */
project_file *file_at(const project *project, const char *path);

/* The project's file that a module path such as `graph/utils` leads to, or NULL. */
project_file *file_of_module(const project *project, const sx_node *symbol);

/* For each file of the project, whether running this one may load it. */
const bool *files_loaded_by(const project *project, const char *path);

/* Whether the datum holds one of these symbols, at any depth. */
bool mentions_any(const sx_node *node, const char *symbols);

#endif
