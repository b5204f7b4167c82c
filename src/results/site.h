/* Describes a mutant by the code that it changes and by its neighbours, and finds that code again
 * after edits. No offset, layout or comment goes into a description. */
#ifndef RESULTS_SITE_H
#define RESULTS_SITE_H

#include "datum/node_map.h"
#include "results/results.h"

/* All its datums are abbreviated: `...` stands for what lies deeper or further on. */
typedef struct {
    const char *function;     /* The names of the definitions around it are joined by slashes. */
    const sx_node *from, *to; /* These list the items that go, and those that come. */
    const sx_node *in;        /* This is the list around them, and is empty at the top level. */
    const sx_node *within;    /* This is the list around that, if it tells twins apart, or NULL. */
    /* Of `twins` nodes that fit the above equally well it is the `nth`, from 1. */
    size_t nth, twins;
} site;

/* A source, prepared for many questions. */
typedef struct {
    const sx_source *source;
    node_map nodes;
} site_index;

site_index index_sites(const sx_source *source);

/* The edits are those of a mutant of the source. `node` gets the first one that they change. */
site site_of(const site_index *index, const edit_list *edits, const sx_node **node);

typedef struct {
    node_array nodes; /* These fit equally well, in reading order. */
    bool is_exact;    /* They have all the neighbours that the site names. */
} site_matches;

/* A list needs only its function to be found. An atom also needs most of its neighbours, though
 * those may have been renamed. */
site_matches find_site(const site_index *index, const site *wanted);

#endif
