/* Grades with the workers of worker/grader.rkt, whose replies are those of worker.h.
 *
 *   (prepare MUTANT PATH)        Compiles a mutant that has no switch, once for all students.
 *   (submit (PATH LINE ...) ...) Compiles a student's files, with the lines of their assertions. If
 *                                that succeeds, the student's process takes the requests below.
 *   (observe)                    Runs the checks unmutated, and records what each reaches.
 *   (control)                    Runs them again, and fails if one that passed now fails.
 *   (mutant MUTANT PATH LOCAL)   With LOCAL, the student's files need not be compiled again.
 *   (leave)
 *
 * To be prepared, and later if it has no switch, the mutant is in its file. */
#include "base/error.h"
#include "racket/fork_server.h"
#include "racket/racket.h"
#include "runner/chain.h"

typedef struct {
    fork_server *server;
    mutant_list mutants;
    bool *is_local;
    verdict **prepared; /* For each worker that is ready, this has what it found of each mutant. */
} grader_state;

/* Gives the forms, less the tests and the bodies of functions. */
static const char *interface_of(const sx_source *source) {
    const analysis *analysis = analyse(source);
    buffer out = {0};
    for (size_t i = 0; i < source->forms->length; i++) {
        const sx_node *form = source->forms->items[i];
        bool is_function = sx_is_form(form, "define") && is_function_definition(form);
        if (!is_test_code(analysis, form))
            put_text(&out, sx_write(is_function ? form->items[1] : form, SX_RACKET));
    }
    return buffer_text(&out).bytes;
}

static sx_text text_of_mutant(const mutant *mutant) {
    return text_with_edits(mutant->source, &mutant->result->record.edits);
}

static bool keeps_interface(const mutant *mutant) {
    const sx_source *changed =
        sx_read_text(mutant->source->name, text_of_mutant(mutant), SX_DETECT, &(sx_error){0});
    return changed && strcmp(interface_of(changed), interface_of(mutant->source)) == 0;
}

static void close_grader(void *state) { close_fork_server(((grader_state *)state)->server); }

/* No test of the solution's would show that a switch has changed what a macro does, so the switches
 * stand only where the table of forms is sure. */
static void *open_grader(const run_setting *setting, mutant_list all, sx_error *error) {
    grader_state *self = NEW(grader_state);
    verdict build = {0};
    *self =
        (grader_state){open_fork_server(setting, "grader", KNOWN_SWITCHES, error), all,
                       NEW_ARRAY(bool, all.count), NEW_ARRAY(verdict *, setting->options.workers)};
    if (!self->server)
        return NULL;
    for (size_t i = 0; i < all.count; i++)
        self->is_local[i] = i < setting->mutants.count ? self->server->placements[i].is_local
                                                       : keeps_interface(&all.items[i]);
    if (await_build(self->server, &build))
        return self;
    close_grader(self);
    set_error(error, SX_E_SYNTAX, NULL, "the solution does not compile: %s", build.note);
    return NULL;
}

/* One student's turn on a worker. */
typedef struct {
    grader_state *grader;
    worker *worker;
    verdict *prepared;
    caps caps;
    name_list inputs;
    sx_error *error;
    bool is_broken;
} turn;

/* The verdict is pending if no process has answered. */
static verdict ask(turn *t, const mutant *in_file, const char *request) {
    verdict answer = {0};
    double start = seconds_now();
    t->is_broken |= !workspace_prepare(t->worker->workspace, in_file ? in_file->source->name : NULL,
                                       in_file ? text_of_mutant(in_file) : text_of(""), t->error);
    if (!t->is_broken)
        worker_ask(t->worker, request, t->caps, &answer);
    answer.seconds = seconds_now() - start;
    for (size_t i = 0; i < answer.inputs.count; i++)
        PUSH(t->inputs, answer.inputs.items[i]);
    return answer;
}

/* What a worker loads for itself, every later student depends on. */
static void share_inputs(turn *t, size_t first) {
    name_list latest = {t->inputs.items + first, t->inputs.count - first, 0};
    add_common_inputs(t->worker->setting->dependencies, latest);
}

static bool make_ready(turn *t, verdict **prepared) {
    const mutant_list *mutants = &t->grader->mutants;
    verdict build = {0};
    if (t->worker->is_ready && *prepared)
        return true;
    if (!workspace_follow(t->worker->workspace, t->worker->setting->snapshot->folder, t->error))
        return false;
    if (!worker_await(t->worker, &build))
        return set_error(t->error, SX_E_IO, NULL, "%s", build.note);
    *prepared = NEW_ARRAY(verdict, mutants->count);
    for (size_t i = 0; i < mutants->count; i++) {
        const mutant *next = &mutants->items[i];
        (*prepared)[i] =
            ask(t, next, format("(prepare %zu %s)", i, byte_string(next->source->name)));
        if ((*prepared)[i].status != MUTANT_SURVIVED)
            (*prepared)[i].status = MUTANT_COMPILE_ERROR;
    }
    share_inputs(t, 0);
    return !t->is_broken;
}

static const char *submit_request(const student_tests *tests) {
    buffer out = {0};
    put_string(&out, "(submit");
    for (const student_file *file = tests->files.items;
         file < tests->files.items + tests->files.count; file++) {
        put_format(&out, " (%s", byte_string(file->path));
        for (size_t i = 0; i < file->assertions.count; i++)
            put_format(&out, " %zu", file->assertions.items[i]);
        put_byte(&out, ')');
    }
    return format("%s)", buffer_text(&out).bytes);
}

/* Returns false if the student's process is lost. */
static bool control(turn *t, grades *found) {
    mutant_status status = ask(t, NULL, "(control)").status;
    found->is_unsteady |= is_detected(status);
    return status != MUTANT_PENDING;
}

static bool try_mutants(turn *t, grades *found) {
    const mutant_list *mutants = &t->grader->mutants;
    t->caps = mutant_caps(&t->worker->setting->options, &found->unmutated);
    if (!control(t, found))
        return false;
    for (size_t i = 0; i < mutants->count && !found->is_unsteady; i++) {
        const mutant *next = &mutants->items[i];
        verdict *own = &found->verdicts[i];
        if (own->status == MUTANT_PENDING && t->prepared[i].status == MUTANT_COMPILE_ERROR)
            *own = t->prepared[i];
        else if (own->status == MUTANT_PENDING)
            *own = ask(t, t->prepared[i].is_compile_time ? next : NULL,
                       format("(mutant %zu %s %s)", i, byte_string(next->source->name),
                              boolean_literal(t->grader->is_local[i])));
        if (own->status == MUTANT_PENDING)
            return false;
    }
    return control(t, found);
}

static bool grade(void *state, size_t number, const student_tests *tests, grades *found,
                  sx_error *error) {
    grader_state *self = state;
    worker *worker = &self->server->workers[number];
    turn t = {self, worker, .caps = unmutated_caps(&worker->setting->options), .error = error};
    if (!make_ready(&t, &self->prepared[number]) ||
        !workspace_follow(worker->workspace, tests->model, error))
        return false;
    t.prepared = self->prepared[number];
    found->unmutated = ask(&t, NULL, submit_request(tests));
    bool is_serving = found->unmutated.status == MUTANT_SURVIVED;
    if (is_serving)
        found->unmutated = ask(&t, NULL, "(observe)");
    bool is_worth_trying = found->unmutated.reached_by.count > 0 || tests->files.count == 0;
    if (found->unmutated.status == MUTANT_SURVIVED && is_worth_trying && !try_mutants(&t, found))
        found->unmutated.status = MUTANT_PENDING;
    size_t own_inputs = t.inputs.count;
    if (found->unmutated.status == MUTANT_PENDING)
        worker_stop(worker);
    else if (is_serving)
        ask(&t, NULL, "(leave)");
    share_inputs(&t, own_inputs);
    found->unmutated.inputs = t.inputs;
    return !t.is_broken;
}

const grader racket_grader = {open_grader, grade, close_grader};
