#include "run/basis.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/hash.h"
#include "run/cache_key.h"
#include "run/code_sets.h"
#include "run/used_code.h"
#include "store/test_table.h"

/* A basis starts with these, and its sets follow, each after a space. */
typedef struct {
    uint64_t key;
    input_record inputs;
    uint64_t hashes; /* This names the list that the sets refer to. */
} basis_head;

/* What is left of an earlier survivor, some of whose test files have changed. */
typedef struct {
    verdict verdict;
    basis_head head;
    sx_text *sets; /* For each test file, this is its set if that holds, and otherwise empty. */
} remnant;

typedef struct {
    uint64_t key;
    mutant_extent extent;
    const remnant *earlier;
} mutant_record;

struct basis_book {
    const run_setting *setting;
    input_book *inputs;
    code_index index;
    code_sets sets;
    mutant_record *mutants;
    verdict unmutated;
    bool **unmutated_sets; /* For each test file, this is made on first use. */
    bool lacks_some;       /* Some verdict of this run has no basis. */
};

static const project_file *file_of(const basis_book *book, const mutant *mutant) {
    return file_at(book->setting->tests.project, mutant->source->name);
}

/* An id changes with all of its top-level form, such as a class. So a mutant in a function's body
 * goes by that body instead. */
static mutant_record start_record(const basis_book *book, const mutant *mutant, uint64_t options) {
    const project_file *file = file_of(book, mutant);
    mutant_context context = {.extent = AFFECTS_ANY_FORM};
    if (!file || !file->outline || mutant->result->record.parts)
        context.names = hash_text(mutant->source->text);
    else if (file->outline->is_module)
        context = book->setting->tests.language->context_of(file, mutant->mutation);
    uint64_t key = hash_add(hash_add(options, hash_of_mutant(mutant)), context.names);
    return (mutant_record){hash_add(key, context.body ? context.body : mutant->result->record.id),
                           .extent = context.extent};
}

static const char *name_of_runner(const test_suite *tests) {
    return format("%s %s", tests->command ? "" : tests->language->name, tests->runners[0]->name);
}

basis_book *open_bases(const run_setting *setting) {
    const test_suite *tests = &setting->tests;
    basis_book *book = NEW(basis_book);
    *book = (basis_book){setting, open_input_book(setting->dependencies, setting->out),
                         index_code(tests),
                         .mutants = NEW_ARRAY(mutant_record, setting->mutants.count)};
    book->sets = (code_sets){book->index.hashes, .output = setting->out};
    uint64_t options = hash_of_options(setting->snapshot, tests->command, name_of_runner(tests),
                                       &setting->options);
    for (size_t i = 0; i < setting->mutants.count; i++)
        book->mutants[i] = start_record(book, &setting->mutants.items[i], options);
    return book;
}

uint64_t cache_key_of(const basis_book *book, const mutant *mutant) {
    return book->mutants[mutant->number].key;
}

void set_unmutated(basis_book *book, const verdict *unmutated) {
    book->unmutated = *unmutated;
    book->unmutated_sets = NEW_ARRAY(bool *, book->setting->tests.files.count);
}

/* ---- The text ---------------------------------------------------------------------------- */

/* The store finds the key and the names of the lists by their offsets. */
static void put_head(buffer *out, basis_head head) {
    put_format(out, "%016" PRIx64 ":%016" PRIx64 ":%016" PRIx64 ":%016" PRIx64 ":%016" PRIx64,
               head.key, head.inputs.common, head.inputs.own, head.hashes, head.inputs.state);
}

/* Moves the text past the head. Returns false if there is none. */
static bool take_head(const char **text, basis_head *head) {
    uint64_t *fields[] = {&head->key, &head->inputs.common, &head->inputs.own, &head->hashes,
                          &head->inputs.state};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (i > 0 && *(*text)++ != ':')
            return false;
        *fields[i] = strtoull(*text, (char **)text, 16);
    }
    return true;
}

/* ---- Earlier verdicts -------------------------------------------------------------------- */

/* With no file, any test counts. */
static bool names_removed_check(test_list tests, const char *file) {
    for (size_t i = 0; i < tests.count; i++)
        if (is_removed_check(tests.items[i]) && (!file || strcmp(tests.items[i].file, file) == 0))
            return true;
    return false;
}

static size_t test_of_set(const basis_book *book, const bool *set) {
    size_t test = 0;
    while (test < book->setting->tests.files.count && !(set && set[book->index.of_tests + test]))
        test++;
    return test;
}

/* A set that does not hold may be that of a test file which is gone, and alone reached the mutant.
 */
static bool test_files_hold(basis_book *book, mutant *mutant, remnant earlier, const char *sets) {
    name_list files = book->setting->tests.files;
    size_t count = 0;
    earlier.sets = NEW_ARRAY(sx_text, files.count);
    for (sx_text text; next_word(&sets, &text); count++) {
        size_t test = test_of_set(book, read_code_set(&book->sets, earlier.head.hashes, text));
        if (test < files.count &&
            !names_removed_check(earlier.verdict.reached_by, files.items[test])) {
            earlier.sets[test] = text;
            PUSH(mutant->passed, files.items[test]);
        }
    }
    if (mutant->passed.count == count && count == files.count)
        return true;
    remnant *kept = NEW(remnant);
    *kept = earlier;
    kept->verdict.reached_by = (test_list){0};
    book->mutants[mutant->number].earlier = kept;
    return false;
}

bool verdict_holds(basis_book *book, mutant *mutant, const verdict *earlier) {
    const char *rest = earlier->cache_key;
    basis_head head;
    sx_text first;
    mutant->passed = (name_list){0};
    book->mutants[mutant->number].earlier = NULL;
    if (!take_head(&rest, &head) || head.key != book->mutants[mutant->number].key ||
        !next_word(&rest, &first))
        return false;
    const bool *set = read_code_set(&book->sets, head.hashes, first);
    if (!set || names_removed_check(earlier->killed_by, NULL) ||
        !inputs_hold(book->inputs, head.inputs))
        return false;
    if (set[book->index.of_order])
        return (is_detected(earlier->status) && !book->setting->options.wants_matrix) ||
               !names_removed_check(earlier->reached_by, NULL);
    if (book->unmutated.ran_in_order && earlier->status != MUTANT_COMPILE_ERROR)
        return false;
    return !is_undetected(earlier->status) ||
           test_files_hold(book, mutant, (remnant){*earlier, .head = head}, rest);
}

/* A verdict that needed no trial rests on the unmutated one. */
static bool is_cold(const basis_book *book, const verdict *verdict) {
    if (!verdict->runner)
        return book->unmutated.ran.count == 0;
    return strcmp(verdict->runner, test_file_runner.name) == 0 ||
           (is_detected(verdict->status) && verdict->ran.count == 0);
}

/* Returns NULL unless the new verdict needs what is left of the earlier one. */
static const remnant *remnant_for(const basis_book *book, const mutant *mutant,
                                  const verdict *verdict) {
    return is_undetected(verdict->status) && !is_cold(book, verdict)
               ? book->mutants[mutant->number].earlier
               : NULL;
}

static bool was_skipped(const mutant *mutant, const verdict *verdict, const char *file) {
    return has_name(mutant->passed, file) && !has_name(verdict->ran, file);
}

static void carry_over_values(const mutant *mutant, const verdict *earlier, verdict *verdict) {
    bool is_reached_in_skipped = false;
    for (size_t i = 0; i < verdict->reached_by.count; i++)
        is_reached_in_skipped |= was_skipped(mutant, verdict, verdict->reached_by.items[i].file);
    if (!is_reached_in_skipped)
        return;
    for (size_t i = 0; i < earlier->differs_in.count; i++)
        if (was_skipped(mutant, verdict, earlier->differs_in.items[i].file) &&
            !has_test(verdict->differs_in, earlier->differs_in.items[i]))
            PUSH(verdict->differs_in, earlier->differs_in.items[i]);
    if (verdict->differs_in.count > 0 || verdict->value == VALUE_DIFFERS)
        verdict->value = VALUE_DIFFERS;
    else if (earlier->value == VALUE_NOT_COMPARED)
        verdict->value = VALUE_NOT_COMPARED;
    else if (verdict->ran.count == 0)
        verdict->value = VALUE_SAME;
}

bool carry_over(basis_book *book, const mutant *mutant, verdict *verdict) {
    const remnant *earlier = remnant_for(book, mutant, verdict);
    if (!earlier)
        return false;
    carry_over_values(mutant, &earlier->verdict, verdict);
    if (verdict->ran.count > 0 || verdict->status != earlier->verdict.status)
        return false;
    verdict->log = earlier->verdict.log;
    verdict->seconds = earlier->verdict.seconds;
    return true;
}

/* ---- New verdicts ------------------------------------------------------------------------ */

/* A verdict whose sets are being made. */
typedef struct {
    basis_book *book;
    const mutant *mutant;
    const verdict *verdict;
    bool is_far_reaching;
} subject;

static bool *empty_set(const basis_book *book) {
    size_t count = book->index.hashes.count;
    return memset(alloc_bytes(count), false, count);
}

static void add_set(const basis_book *book, const bool *other, bool *set) {
    for (size_t i = 0; i < book->index.hashes.count; i++)
        set[i] |= other[i];
}

static test_run run_in(const basis_book *book, const verdict *verdict, size_t test) {
    test_run run = {.test = test};
    for (size_t i = 0; i < verdict->traces.count; i++)
        if (strcmp(verdict->traces.items[i].test_file, book->setting->tests.files.items[test]) == 0)
            run.trace = verdict->traces.items[i].files;
    return run;
}

static void add_trial_code(subject s, size_t test, bool has_failed, bool *set) {
    test_run run = run_in(s.book, s.verdict, test);
    run.has_failed = has_failed;
    run.is_far_reaching = s.is_far_reaching;
    add_run_code(&s.book->index, run, set);
}

/* A test file that passed also depends on what it runs unmutated, as a runner may skip all or some
 * of it for that reason. */
static void add_passing_code(subject s, size_t test, bool *set) {
    basis_book *book = s.book;
    const char *file = book->setting->tests.files.items[test];
    const remnant *earlier = remnant_for(book, s.mutant, s.verdict);
    test_run unmutated = run_in(book, &book->unmutated, test);
    if (has_name(s.verdict->ran, file))
        add_trial_code(s, test, false, set);
    else if (earlier && earlier->sets[test].length > 0)
        add_set(book, read_code_set(&book->sets, earlier->head.hashes, earlier->sets[test]), set);
    if ((unmutated.is_far_reaching = s.is_far_reaching)) {
        add_run_code(&book->index, unmutated, set);
        return;
    }
    if (!book->unmutated_sets[test])
        add_run_code(&book->index, unmutated, book->unmutated_sets[test] = empty_set(book));
    add_set(book, book->unmutated_sets[test], set);
}

static void add_killing_code(subject s, bool *set) {
    name_list files = s.book->setting->tests.files, ran = s.verdict->ran;
    for (size_t i = 0; i < files.count; i++)
        if (strcmp(files.items[i], ran.items[ran.count - 1]) == 0)
            add_trial_code(s, i, true, set);
        else if (s.verdict->ran_in_order && has_name(ran, files.items[i]))
            add_passing_code(s, i, set);
    set[s.book->index.of_order] = s.verdict->ran_in_order;
}

/* A mutant is compiled only if some test loads its file. Returns false if none is known to. */
static bool add_compiling_code(subject s, bool *set) {
    const basis_book *book = s.book;
    const project_file *file = file_of(book, s.mutant);
    for (size_t i = 0; file && i < book->setting->tests.files.count; i++)
        if (add_loading_code(&book->index, run_in(book, &book->unmutated, i), file, set)) {
            add_imported_code(&book->index, file, set);
            return true;
        }
    return false;
}

/* Nothing tells what a cold trial ran, or whether one test file left something for another. */
static void add_all_test_code(subject s, bool *set) {
    for (size_t i = 0; i < s.book->setting->tests.files.count; i++)
        if (is_cold(s.book, s.verdict) || s.verdict->status == MUTANT_COMPILE_ERROR)
            add_run_code(&s.book->index, (test_run){.test = i}, set);
        else
            add_passing_code(s, i, set);
    set[s.book->index.of_order] = true;
}

static bool *first_set(subject s) {
    basis_book *book = s.book;
    bool *set = empty_set(book), is_traced = !is_cold(book, s.verdict);
    bool goes_by_file = is_traced && !book->setting->options.wants_matrix;
    add_file_code(&book->index, file_of(book, s.mutant), s.is_far_reaching ? OF_WHOLE : OF_SKELETON,
                  set);
    if (s.verdict->status == MUTANT_COMPILE_ERROR) {
        if (!add_compiling_code(s, set))
            add_all_test_code(s, set);
    } else if (goes_by_file && is_detected(s.verdict->status)) {
        add_killing_code(s, set);
    } else if (!goes_by_file || s.verdict->ran_in_order || book->unmutated.ran_in_order) {
        add_all_test_code(s, set);
    }
    return set;
}

/* Only the first of a language's runners uses switches. */
static bool is_far_reaching(const basis_book *book, const mutant *mutant, const verdict *verdict) {
    mutant_extent extent = book->mutants[mutant->number].extent;
    if (extent != AFFECTS_OWN_FORM_IF_SWITCHED)
        return extent == AFFECTS_ANY_FORM;
    return !verdict->runner || verdict->status == MUTANT_COMPILE_ERROR ||
           strcmp(verdict->runner, book->setting->tests.language->runners[0]->name) != 0;
}

const char *basis_of(basis_book *book, const mutant *mutant, const verdict *verdict) {
    const remnant *earlier = remnant_for(book, mutant, verdict);
    basis_head head = {.key = book->mutants[mutant->number].key};
    if (verdict->is_for_this_run_only ||
        !record_inputs(book->inputs, verdict->inputs, earlier ? &earlier->head.inputs : NULL,
                       &head.inputs)) {
        book->lacks_some = true;
        return "";
    }
    subject s = {book, mutant, verdict, is_far_reaching(book, mutant, verdict)};
    const bool *first = first_set(s);
    buffer basis = {0};
    head.hashes = name_of_hashes(&book->sets);
    put_head(&basis, head);
    put_code_set(&basis, &book->sets, first);
    bool has_more = is_undetected(verdict->status) && !first[book->index.of_order];
    for (size_t i = 0; has_more && i < book->setting->tests.files.count; i++) {
        bool *set = empty_set(book);
        add_passing_code(s, i, set);
        put_code_set(&basis, &book->sets, set);
    }
    return buffer_text(&basis).bytes;
}

/* ---- The whole run ----------------------------------------------------------------------- */

const char *basis_of_run(basis_book *book, uint64_t key) {
    basis_head head = {.key = key};
    buffer basis = {0};
    if (!book->lacks_some && record_all_inputs(book->inputs, &head.inputs))
        put_head(&basis, head);
    return buffer_text(&basis).bytes;
}

bool run_basis_holds(input_book *inputs, const char *basis, uint64_t key) {
    basis_head head;
    return take_head(&basis, &head) && head.key == key && inputs_hold(inputs, head.inputs);
}
