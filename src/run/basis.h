/* A verdict's basis is what the store keeps to tell whether it still holds: its cache key, the
 * state of its observed inputs, and sets of the code that it depends on. The first set must be
 * unchanged. A survivor has one more for each test file, so that it need meet only those that have
 * changed. */
#ifndef RUN_BASIS_H
#define RUN_BASIS_H

#include "run/input_book.h"
#include "runner/runner.h"

typedef struct basis_book basis_book;

/* The setting has all the mutants. One thread at a time may use the result. */
basis_book *open_bases(const run_setting *setting);

uint64_t cache_key_of(const basis_book *book, const mutant *mutant);

/* From now on, the test files that a trial skips are taken to run as in this unmutated one. */
void set_unmutated(basis_book *book, const verdict *unmutated);

/* Whether an earlier verdict on the mutant holds. If only some of it does, that fills in the
 * mutant's `passed`, and is kept for `carry_over`. */
bool verdict_holds(basis_book *book, mutant *mutant, const verdict *earlier);

/* Completes a new verdict with what the test files that it skipped had shown. Returns true if no
 * test had to run, and the earlier verdict stands. */
bool carry_over(basis_book *book, const mutant *mutant, verdict *verdict);

/* Gives "", which never holds, for a verdict that no later run may reuse. */
const char *basis_of(basis_book *book, const mutant *mutant, const verdict *verdict);

/* Gives the basis of the whole run, once each mutant has its verdict; or "". */
const char *basis_of_run(basis_book *book, uint64_t key);

bool run_basis_holds(input_book *inputs, const char *basis, uint64_t key);

#endif
