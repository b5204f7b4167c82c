/* What an entry of --each or --each-test knows beside its mutants. */
#ifndef RESULTS_SUBMISSION_H
#define RESULTS_SUBMISSION_H

#include "results/results.h"

/* A line of the student's own text. */
typedef struct {
    const char *file; /* It has no folder. */
    uint64_t line, editor_line;
    const char *code;
} own_line;

/* Only `detail` may show anything of a solution. */
typedef struct submission {
    const char *name;
    const char *problem; /* These few words say why it has no score, or are NULL. */
    const char *detail;  /* This tells the teacher more, or is NULL. */
    const char *hint;    /* This tells the student more, or is NULL. */
    ARRAY(own_line)
    lines;             /* They are the problem's place, or else the checks that are set aside. */
    uint64_t checks;   /* So many passed on the solution. It is 0 if they were not counted. */
    const char *scope; /* These options chose the mutants. They are quoted for a shell. */
    const char *rerun; /* These run the tests in the student's own folder. */
    bool has_solution; /* The mutants are a teacher's. */
    bool is_current;   /* Otherwise a later run has begun, and has not come to it. */
    const char *basis; /* A grader's results hold while this does. It may be NULL. */
} submission;

#define NOT_FINISHED "not finished"

/* Gives the teacher's line on why it has no score, or NULL. */
const char *problem_line(const submission *entry);

/* Gives the number that DrRacket shows for a line of this text. */
size_t editor_line(sx_text text, size_t line);

#endif
