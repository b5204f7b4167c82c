/* The mutants that a user's filters leave, file by file. Filters never renumber. */
#ifndef CORPUS_CHOICE_H
#define CORPUS_CHOICE_H

#include "corpus/files.h"
#include "engine/cursor.h"

/* Starts as {0}, which keeps every mutant. */
typedef struct {
    bool prunes;
    bool explains; /* pruned mutants come too, with their reason, but are never drawn */
} filters;

typedef struct {
    source_files files;
    sx_dialect dialect;
    const sx_plan *plan;
    filters filters;
    uint64_t population; /* how many mutants a sample was drawn from; 0 if there is no sample */
} choice;

typedef struct {
    sx_mutant mutant;
    const char *pruned; /* the reason, such as "syntax"; NULL for a mutant that is kept */
    const char *why;    /* more about that reason, for people */
} chosen;

typedef struct chooser chooser;

/* The source is one of the choice's files. */
chooser *start_choosing(const choice *choice, const sx_source *source);
bool next_chosen(chooser *chooser, chosen *next);
/* The id of the mutant that came last. */
uint64_t chosen_id(chooser *chooser);

#endif
