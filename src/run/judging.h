/* Giving each mutant its verdict: an earlier one that still holds, or else a new one. */
#ifndef RUN_JUDGING_H
#define RUN_JUDGING_H

#include "run/project.h"
#include "run/roster.h"
#include "run/store.h"

typedef struct {
    const run_request *request;
    const project *project;
    const roster *roster;
    const stored_run *run;
    store *store;
} docket;

/* Fills in the setting's subjects. The store keeps its latest run unless the tests can judge. */
run_ending judge_roster(const docket *docket, run_setting *setting);

#endif
