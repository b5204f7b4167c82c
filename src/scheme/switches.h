/* Puts switches into a Scheme project's text. Only the original code stands there, on its own
 * lines; the alternatives are in a file of their own, so each can be left out. */
#ifndef SCHEME_SWITCHES_H
#define SCHEME_SWITCHES_H

#include "scheme/scheme.h"

#define NO_SITE SIZE_MAX

typedef struct {
    size_t site, region;     /* Regions are numbered among the sites. */
    const char *alternative; /* This is a literal. */
    size_t
        macro; /* With no site, it may change only what the macro of this number does when used. */
} switched_mutant;

#define NOT_SWITCHED ((switched_mutant){NO_SITE, NO_SITE, NULL, NO_SITE})

typedef struct {
    const char *path;
    sx_text text;
} switched_file;

typedef struct {
    size_t site_count, mutant_count;
    switched_mutant *mutants; /* There is one for each of the setting's. */
    ARRAY(switched_file) files;
} switch_plan;

/* `added` may be NULL, and is otherwise one more insertion. */
switch_plan plan_switches(const run_setting *setting, const insertion *added);

bool put_switches(const switch_plan *plan, workspace *workspace, sx_error *error);

/* Writes (SITE (MUTANT TEXT) ...) for each site with chosen mutants. */
void put_alternatives(buffer *out, const switch_plan *plan, const bool *is_chosen);

/* Gives a literal that Guile and Chez Scheme read alike. */
const char *string_literal(const char *text);

#endif
