/* All that a run needs to know about one language. Each has a folder of its own. */
#ifndef RUNNER_LANGUAGE_H
#define RUNNER_LANGUAGE_H

#include "project/project.h"
#include "runner/cold.h"

/* Which forms of its file a mutant may keep from compiling, or give another meaning. */
typedef enum { AFFECTS_ANY_FORM, AFFECTS_OWN_FORM_IF_SWITCHED, AFFECTS_OWN_FORM } mutant_extent;

typedef struct {
    /* This is the outline's hash of the function's body that holds the mutant, or else 0. */
    uint64_t body;
    uint64_t names; /* This hashes the other definitions that the mutated code may refer to. */
    mutant_extent extent;
} mutant_context;

typedef struct {
    double search_seconds;
    double
        deadline; /* By seconds_now, all the work ends then. With 0 only the search is bounded. */
    size_t most_checks; /* This is for each test file. */
} search_limits;

typedef struct {
    const char *path; /* This is a test file, named from the root. */
    sx_text text;     /* It held this when the checks were tried. */
    sx_edit edit;     /* This adds them. */
} insertion;

typedef struct {
    size_t sought; /* Checks were sought for so many mutants. */
    suggestion_list checks;
    ARRAY(insertion) insertions;
} proposal;

/* A file has been saved, and its new checks are to be tried on these of the setting's mutants. */
typedef struct {
    const char *path; /* It is named from the root. */
    sx_text text;
    mutant_list mutants;
    void (*on_kill)(void *context, const mutant *killed); /* Any thread may call this. */
    void *context;
} preview_request;

typedef struct {
    /* Starts workers, and does not wait for them. Returns NULL if it cannot serve. */
    void *(*open)(const run_setting *setting);
    /* The status is MUTANT_KILLED if the file now fails unmutated, and MUTANT_PENDING if the save
     * has changed more than tests, or has brought no check. */
    verdict (*try_saved)(void *self, const preview_request *request);
    void (*close)(void *self);
} previewer;

/* How well a language suits a project. An unlikely one's files there look like another's. */
typedef enum { FITS_NOT, FITS_UNLIKELY, FITS_POSSIBLY, FITS_LIKELY } language_fit;

typedef struct language {
    const char *name; /* This is a choice of --scheme, but for Racket's. */
    sx_dialect dialect;
    const char *programs; /* These read variables one at a time, which can be observed. */
    language_fit (*fit)(const project *project);
    /* Marks the files that hold tests, and adds to what each may load. */
    bool (*study)(project *project, sx_error *error);
    /* Sets up the snapshot so that this language's test frameworks send events. */
    bool (*instrument)(project *project, sx_error *error);
    /* Whether a program has its tests inside. */
    bool (*tests_itself)(const sx_source *source);
    const runner *const *runners; /* The fastest comes first, and a NULL last. */
    /* Gives the program that runs one test file, and sends what runner/events.h lists. */
    program (*test_driver)(const cold_trial *trial, const char *path);

    /* The rest are optional. This compiles the trial's file as it now stands, without its tests. It
     * returns the compiler's message, or NULL. */
    const char *(*compile_error)(cold_trial *trial);
    /* Gives a line that tells how to install these libraries. */
    const char *(*advice_to_install)(const project *project, name_list libraries);
    /* Replaces the outlines of files, which go by their bytes, with finer ones. */
    void (*outline)(project *project);
    /* The project has been outlined. One thread at a time may call this. */
    mutant_context (*context_of)(const project_file *file, sx_mutation mutation);
    /* Adds checks for those of the setting's mutants that are undetected. */
    bool (*suggest)(const run_setting *setting, search_limits limits, proposal *found,
                    sx_error *error);
    /* This is NULL unless the language is a Scheme. Its tests may have a harness of their own,
     * which sends no events. */
    const struct scheme *scheme;
    /* Gives the shell's command with which a user runs this test file, and names it thus. */
    const char *(*command_line)(const project *project, const char *path, const char *shown);
    const previewer *previewer;
    const struct grader *grader; /* This scores many students' tests against one build. */
} language;

/* toolchain.c. Gives "racket 8.7 [cs]", or NULL if it is not installed, or if the command, which
 * may be NULL, is another program. */
const char *toolchain_of(const language *language, const char *const *command);

#endif
