#include "grading/class.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/hash.h"
#include "grading/faulty.h"
#include "grading/pages.h"
#include "grading/problems.h"
#include "os/pool.h"
#include "os/progress.h"
#include "process/scratch.h"
#include "report/quote.h"
#include "run/cache_key.h"
#include "run/input_book.h"

typedef struct {
    const run_request *request;
    const language *language;
    run_setting setting;
    results results; /* Each mutant is pruned or pending. */
    mutant_list mutants;
    ARRAY(student *) waiting;
    uint64_t key;
    void *grader;
    verdict
        *unchecked; /* Each mutant has this with no checks. It is pending if it can be scored. */
    pthread_mutex_t lock; /* This guards the rest. */
    input_book *inputs;
    sx_error trouble;
} class;

const language *grading_language(const run_request *request) {
    bool has_module = false;
    for (size_t i = 0; i < request->choice.files.count; i++) {
        const sx_source *source = request->choice.files.items[i].source;
        has_module |= source && source->language;
    }
    for (const language *const *next = request->tests.languages; *next; next++)
        if ((*next)->grader && has_module && !request->tests.command && !request->tests.chosen)
            return *next;
    return NULL;
}

/* ---- Reuse ------------------------------------------------------------------------------- */

static uint64_t key_of_class(const class *c) {
    const project *project = c->setting.tests.project;
    uint64_t key = hash_of_options(project->snapshot, NULL, NULL, &c->request->options);
    key = hash_add(key, hash_text(text_of(c->request->other_options)));
    for (size_t i = 0; i < project->files.count; i++)
        if (project->files.items[i]->is_source)
            key = hash_add(key, project->files.items[i]->hash);
    for (const mutant *next = c->mutants.items; next < c->mutants.items + c->mutants.count; next++)
        key = hash_add(hash_add(key, next->result->record.id),
                       hash_text(text_with_edits(next->source, &next->result->record.edits)));
    return key;
}

static uint64_t key_of_student(const class *c, const student *student) {
    uint64_t key = c->key;
    for (folder_walk walk = start_walk(student->home); next_in_walk(&walk);)
        key = hash_add(hash_add(key, hash_text(text_of(walk.at.path))),
                       hash_of_file(walk.at.path, &(sx_text){0}));
    return key;
}

#define BASIS_FORMAT "%016" PRIx64 " %016" PRIx64 " %016" PRIx64 " %016" PRIx64

static const char *graded_basis(class *c, uint64_t key, name_list observed) {
    input_record record;
    pthread_mutex_lock(&c->lock);
    bool is_known = record_inputs(c->inputs, observed, NULL, &record);
    pthread_mutex_unlock(&c->lock);
    return is_known ? format(BASIS_FORMAT, key, record.common, record.own, record.state) : NULL;
}

static bool still_holds(class *c, const student *student, const char *basis) {
    uint64_t key;
    input_record record;
    return basis && student->home && !c->request->is_fresh &&
           /* NOLINTNEXTLINE(cert-err34-c) */
           sscanf(basis, BASIS_FORMAT, &key, &record.common, &record.own, &record.state) == 4 &&
           key == key_of_student(c, student) && inputs_hold(c->inputs, record);
}

static store *store_of(const class *c, const student *student, sx_error *error) {
    return open_store(format("%s/%s", c->request->out, student->folder), error);
}

static bool reuse_or_queue(class *c, student *student, sx_error *error) {
    store *store = store_of(c, student, error);
    if (!store)
        return false;
    const submission *old = load_submission(store);
    if (old && still_holds(c, student, old->basis)) {
        student->outcome = *old;
        save_outcome(store, student, NULL);
    } else {
        PUSH(c->waiting, student);
    }
    return close_store(store, error);
}

/* ---- One student ------------------------------------------------------------------------- */

/* Makes a copy of the snapshot that has the student's files, each as text and as Racket names it.
 */
static bool lay_out(const class *c, size_t worker, const student *student, source_files own,
                    student_tests *tests, sx_error *error) {
    const snapshot *snapshot = c->setting.snapshot;
    tests->model = format("%s/model-%zu", snapshot->scratch, worker);
    const char *top = format("%s/" TOP_FOLDER, tests->model),
               *home = format("%s%s", top, student->home);
    bool is_sound = mirror_tree(snapshot->folder, tests->model, (struct timespec){0}, error) &&
                    (!path_within(snapshot->root, student->home) ||
                     (make_folders(folder_of(home), error) &&
                      mirror_tree(student->home, home, (struct timespec){0}, error)));
    for (const source_file *file = own.items; is_sound && file < own.items + own.count; file++) {
        if (!file->source || !(file->is_named || file->source->language) ||
            strcmp(file_name_of(file->path), "info.rkt") == 0)
            continue;
        const char *path = format("%s%s", path_from_root(snapshot->root, file->path),
                                  has_extension(file->path, ".rkt") ? "" : ".rkt");
        const char *copy = format("%s%s", top, path_in(snapshot->root, path));
        is_sound = make_folders(folder_of(copy), error) &&
                   (real_path_within(top, folder_of(copy)) ||
                    set_error(error, SX_E_IO, file->path, "a link leads out of the project")) &&
                   remove_tree(copy) && write_file(copy, file->source->text, error);
        PUSH(tests->files, (student_file){path, assertion_lines(file->source)});
    }
    return is_sound;
}

static void take_grades(submission *outcome, source_files own, const grades *found) {
    verdict unmutated = found->unmutated;
    if (unmutated.status == MUTANT_PENDING) {
        outcome->problem = "its process ends";
    } else if (unmutated.status != MUTANT_SURVIVED) {
        blame_verdict(outcome, own, &unmutated);
    } else if (found->is_unsteady) {
        outcome->problem = "a test passes only at times";
    } else {
        outcome->checks = unmutated.reached_by.count;
        for (size_t i = 0; i < unmutated.killed_by.count; i++)
            add_own_line(outcome, own, unmutated.killed_by.items[i]);
        if (outcome->checks == 0)
            outcome->problem = unmutated.killed_by.count > 0 ? "every test fails" : NO_TESTS;
    }
}

static void save_grades(const class *c, store *store, student *student, const grades *found) {
    const results none = {.numbering = c->results.numbering, .rerun = ""};
    results run = c->results;
    run.rerun = format("--each-test --test %s", shell_word(student->path));
    begin_changes(store);
    save_outcome(store, student, student->outcome.problem ? &none : &run);
    if (!student->outcome.problem)
        save_tests(store, found->unmutated.reached_by);
    for (size_t i = 0; i < c->mutants.count && !student->outcome.problem; i++) {
        uint64_t id = c->mutants.items[i].result->record.id;
        verdict own = found->verdicts[i];
        own.cache_key = "";
        own.log = own.log.bytes ? own.log : text_of("");
        if (own.status == MUTANT_PRUNED)
            prune_as_fatal(store, id);
        else
            save_verdict(store, id, &own);
    }
    commit_changes(store);
}

static bool grade_student(class *c, size_t worker, student *student, sx_error *error) {
    size_t size = sizeof(verdict) * c->mutants.count;
    grades found = {.verdicts = memcpy(sx_alloc(size + 1), c->unchecked, size)};
    uint64_t key = student->home ? key_of_student(c, student) : 0;
    source_files own = own_sources(student);
    submission *outcome = &student->outcome;
    student_tests tests = {0};
    if (blame_unread(outcome, own)) {
        /* An error that has a place is the text's own, and will recur. */
        outcome->basis = outcome->lines.count > 0 ? graded_basis(c, key, (name_list){0}) : NULL;
    } else if (!lay_out(c, worker, student, own, &tests, error)) {
        outcome->problem = "cannot be read";
        outcome->detail = error_text(error);
    } else if (tests.files.count == 0) {
        outcome->problem = NO_TESTS;
    } else if (c->language->grader->grade(c->grader, worker, &tests, &found, error)) {
        take_grades(outcome, own, &found);
        if (found.unmutated.status != MUTANT_PENDING)
            outcome->basis = graded_basis(c, key, found.unmutated.inputs);
    } else {
        return false;
    }
    store *store = store_of(c, student, error);
    if (store)
        save_grades(c, store, student, &found);
    return store && close_store(store, error);
}

static bool grade_next(void *context, size_t worker, size_t number) {
    class *c = context;
    sx_error error;
    bool is_done = grade_student(c, worker, c->waiting.items[number], &error);
    advance_bar(false, false);
    pthread_mutex_lock(&c->lock);
    c->trouble = is_done ? c->trouble : error;
    pthread_mutex_unlock(&c->lock);
    return is_done;
}

/* ---- The class --------------------------------------------------------------------------- */

/* Finds the mutants that count for nobody, as they do not compile or die as the solution loads. */
static bool try_without_checks(class *c, run_error *error) {
    sx_error cause;
    grades found = {.verdicts = c->unchecked = NEW_ARRAY(verdict, c->mutants.count + 1)};
    student_tests none = {.model = c->setting.snapshot->folder};
    if (!c->language->grader->grade(c->grader, 0, &none, &found, &cause))
        return fail_run(error, &cause);
    if (found.unmutated.status != MUTANT_SURVIVED || found.is_unsteady)
        return fail_tests(error, &c->setting, "the solution does not load", &found.unmutated);
    add_common_inputs(c->setting.dependencies, found.unmutated.inputs);
    for (size_t i = 0; i < c->mutants.count; i++) {
        verdict *own = &c->unchecked[i];
        if (own->status != MUTANT_COMPILE_ERROR)
            *own = (verdict){.status = is_detected(own->status) ? MUTANT_PRUNED : MUTANT_PENDING};
        if (own->status != MUTANT_PENDING && i >= c->setting.mutants.count)
            note("%s does not load, so it counts for nobody",
                 c->mutants.items[i].result->record.description.bytes);
    }
    return true;
}

static bool grade_waiting(class *c, run_error *error) {
    const grader *grader = c->language->grader;
    size_t *workers = &c->setting.options.workers;
    sx_error cause;
    *workers = *workers < c->waiting.count ? *workers : c->waiting.count;
    show_stage("Building the solution");
    if (!(c->grader = grader->open(&c->setting, c->mutants, &cause)))
        return fail_run(error, &cause);
    bool is_done = try_without_checks(c, error);
    show_file_bar("Grading", c->waiting.count);
    is_done = is_done && (run_tasks(grade_next, c, c->waiting.count, *workers) ||
                          fail_run(error, &c->trouble));
    grader->close(c->grader);
    return is_done;
}

static bool read_solution(class *c, const char *scratch, name_list faulty, sx_error *error) {
    const run_request *request = c->request;
    chosen_mutants chosen = select_mutants(request->root, &request->choice, (retest){0});
    if (chosen.results.unread.length > 0)
        return set_error(error, SX_E_SYNTAX, NULL, "the solution cannot be read");
    for (size_t i = 0; i < chosen.mutants.count; i++)
        PUSH(c->mutants, chosen.mutants.items[i]);
    snapshot *snapshot =
        add_faulty(&chosen, request->choice.plan, faulty, &c->mutants, error)
            ? take_snapshot(request->root, scratch, chosen.sources, request->isolation, error)
            : NULL;
    project *project = snapshot ? read_project(snapshot, request->parsed) : NULL;
    if (!project || !c->language->study(project, error) || !c->language->instrument(project, error))
        return false;
    c->setting =
        (run_setting){snapshot,       {c->language, .project = project}, request->options,
                      chosen.mutants, start_dependencies(project, NULL), .is_graded = true};
    for (size_t i = 0; i < chosen.sources.count; i++)
        if (chosen.sources.items[i]->language)
            PUSH(c->setting.tests.files, chosen.sources.items[i]->name);
    c->results = chosen.results;
    c->results.has_matrix = request->options.wants_matrix;
    c->results.numbering = request->numbering;
    c->key = key_of_class(c);
    const char *lists = format("%s/" TEACHER_FOLDER "/.class", request->out);
    c->inputs = open_input_book(c->setting.dependencies, lists);
    return make_folders(lists, error);
}

bool grade_class(const run_request *request, student_list students, name_list faulty,
                 run_error *error) {
    const double start = seconds_now();
    class c = {request, grading_language(request), .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *scratch;
    sx_error cause;
    process *remover = make_scratch(&scratch, &cause);
    bool is_done = remover && make_output_folder(scratch, &cause) &&
                   read_solution(&c, scratch, faulty, &cause);
    for (size_t i = 0; is_done && i < students.count; i++)
        is_done = reuse_or_queue(&c, &students.items[i], &cause);
    is_done = is_done ? c.waiting.count == 0 || grade_waiting(&c, error) : fail_run(error, &cause);
    process_stop(remover);
    hide_progress();
    if (is_done)
        note("graded %zu against %zu mutants in %.1f s, reused %zu", c.waiting.count,
             c.mutants.count, seconds_now() - start, students.count - c.waiting.count);
    return is_done;
}
