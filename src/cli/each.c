#include "cli/each.h"

#include "cli/filters.h"
#include "cli/one_run.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "grading/class.h"
#include "grading/credit.h"
#include "grading/problems.h"
#include "os/progress.h"
#include "report/quote.h"

/* One file of a student's should not take longer to run. A project gets the request's time. */
enum { SUBMISSION_SECONDS = 10 };

static name_list only(const char *path) {
    name_list paths = {0};
    PUSH(paths, path);
    return paths;
}

static void add_real(name_list *real, name_list paths) {
    for (size_t i = 0; i < paths.count; i++)
        if (real_path(paths.items[i]))
            PUSH(*real, real_path(paths.items[i]));
}

static void add_all(name_list *names, name_list more) {
    for (size_t i = 0; i < more.count; i++)
        PUSH(*names, more.items[i]);
}

/* The entries of one call, whose table the output folder holds. */
typedef struct {
    const invocation *call;
    const char *out;
    store *store;
    student_list students;
    name_list faulty;
    enum status status;
} entries;

static const char *own_rerun(const invocation *call) {
    buffer words = {0};
    put_string(&words, options_text(call, "test exclude-test scheme no-prune"));
    for (size_t i = call->operands_before_dashes; i < call->operands.count; i++)
        put_format(&words, "%s %s", i == call->operands_before_dashes ? " --" : "",
                   shell_word(call->operands.items[i]));
    const char *text = buffer_text(&words).bytes;
    return text + (*text == ' ');
}

/* `solution` is empty under --each. */
static entries begin_entries(const invocation *call, name_list paths, name_list solution) {
    bool has_solution = solution.count > 0;
    submission model = {.scope = options_text(call, "form only index exclude " SAMPLE_NAMES),
                        has_solution ? "" : own_rerun(call),
                        has_solution};
    entries all = {call, .out = results_folder(call, "out")};
    name_list teacher = {0};
    sx_error error;
    if (!(all.store = open_store(all.out, &error)))
        quit_with(&error);
    add_real(&teacher, solution);
    add_real(&teacher, only("."));
    add_real(&teacher, only(all.out));
    all.students = students_at(paths, model, teacher);
    save_entries(all.store, entries_of(all.students));
    for (size_t i = 0; i < all.students.count; i++)
        if (!begin_grading(all.out, &all.students.items[i], &error))
            quit_with(&error);
    return all;
}

static enum status end_entries(entries *all, bool shows_table) {
    sx_error error;
    set_progress_label(NULL);
    save_entries(all->store, entries_of(all->students));
    if (!close_store(all->store, &error))
        quit_with(&error);
    return shows_table ? worse(all->status, conclude(all->call, all->out, false)) : all->status;
}

/* Keeps the tests from the network, the results and the other entries. */
static void isolate(run_request *request, const entries *all, const student *own) {
    request->isolation.is_offline = true;
    request->isolation.hidden = other_homes(all->students, own);
    add_real(&request->isolation.hidden, only(all->out));
    add_real(&request->isolation.hidden, all->faulty);
}

/* ---- An entry with a run of its own ------------------------------------------------------ */

static void judge_own_run(entries *all, student *student, const run_request *request, run_end end) {
    const char *folder = format("%s/%s", all->out, student->folder);
    submission *outcome = &student->outcome;
    results none = {.numbering = request->numbering, .rerun = ""};
    sx_error error;
    store *store = open_store(folder, &error);
    if (!store)
        quit_with(&error);
    if (end.unmutated)
        blame_verdict(outcome, own_sources(student), end.unmutated);
    else if (!student->home)
        blame_unread(outcome, own_sources(student));
    else if (end.problem)
        outcome->problem =
            text_starts_with(text_of(end.problem), "found no tests") ? NO_TESTS : end.problem;
    else if (end.status != STATUS_DONE && !blame_unread(outcome, request->choice.files))
        outcome->problem = "a source file cannot be read";
    else if (end.status == STATUS_DONE)
        outcome->problem = credit_only_checks(store, student, request);
    if (outcome->has_solution && outcome->problem && !end.unmutated) {
        outcome->detail = outcome->detail ? outcome->detail : outcome->problem;
        outcome->problem = "cannot be scored";
        outcome->hint = NULL;
        outcome->lines.count = 0;
    }
    /* A project keeps the results of the sources that could be read. */
    bool is_void = outcome->problem && (end.problem || end.status == STATUS_DONE);
    save_outcome(store, student, is_void ? &none : NULL);
    if (!close_store(store, &error))
        quit_with(&error);
    all->status = worse(all->status, is_void && !end.problem ? STATUS_CANNOT_JUDGE : end.status);
    save_entries(all->store, entries_of(all->students));
}

static void run_entry_with(entries *all, student *student, run_request request, name_list tests) {
    isolate(&request, all, student);
    run_end end = run_with(all->call, request, tests, format("%s/%s", all->out, student->folder));
    judge_own_run(all, student, &request, end);
}

/* An entry that is a file is its own test. */
static void run_submission(entries *all, student *student) {
    const char *path = student->path, *folder = is_folder(path) ? path : folder_of(path);
    run_error error;
    if (!all_exist(only(path), &error)) {
        judge_own_run(all, student, &(run_request){.numbering = ""}, end_with(error));
        return;
    }
    name_list tests = tests_from(all->call, folder);
    run_request request =
        request_for(all->call, real_path(*folder ? folder : "."), only(path), tests);
    /* Racket's workers cannot put switches into a module that is named .ss. */
    if (has_extension(path, ".ss") && grading_language(&request))
        request.tests.first_runner = command_runner.name;
    if (folder != path)
        request.options.unmutated_seconds = SUBMISSION_SECONDS;
    run_entry_with(all, student, request, tests.count > 0 || folder == path ? tests : only(path));
}

enum status run_each(const invocation *call) {
    entries all = begin_entries(call, paths_from(call), (name_list){0});
    for (size_t i = 0; i < all.students.count; i++) {
        set_progress_label(all.students.items[i].outcome.name);
        run_submission(&all, &all.students.items[i]);
    }
    return end_entries(&all, true);
}

/* ---- Tests against a solution ------------------------------------------------------------ */

static enum status grade(entries *all, run_request request) {
    run_error error;
    isolate(&request, all, NULL);
    add_tests(all->call, &request, (name_list){0});
    request.options.unmutated_seconds = SUBMISSION_SECONDS;
    bool is_done = grade_class(&request, all->students, all->faulty, &error);
    all->status = is_done ? STATUS_DONE : end_with(error).status;
    for (size_t i = 0; i < all->students.count; i++)
        if (all->students.items[i].outcome.problem)
            all->status = worse(all->status, STATUS_CANNOT_JUDGE);
    return end_entries(all, is_done);
}

static name_list faulty_from(const invocation *call) {
    name_list patterns = option_values(call, "faulty"), paths = {0};
    for (size_t i = 0; i < patterns.count; i++)
        add_matches(&paths, patterns.items[i]);
    return paths;
}

/* A pattern for the students' files may match the teacher's too. */
static name_list without(name_list paths, name_list unwanted) {
    name_list real = {0}, rest = {0};
    add_real(&real, unwanted);
    for (size_t i = 0; i < paths.count; i++)
        if (!real_path(paths.items[i]) || !has_name(real, real_path(paths.items[i])))
            PUSH(rest, paths.items[i]);
    return rest;
}

enum status run_each_test(const invocation *call) {
    name_list paths = paths_from(call), faulty = faulty_from(call), unmutated = {0};
    name_list tests = without(without(tests_from(call, ""), paths), faulty);
    if (tests.count == 0)
        usage_error(call, "--each-test needs tests, as in --test 'students/*'");
    if (tests.count == 1)
        note("`%s` is the only entry; for more, quote a pattern, as in --test 'students/*'",
             tests.items[0]);
    add_all(&unmutated, tests);
    add_all(&unmutated, faulty);
    run_request shared = request_for(call, root_for(call, paths), paths, unmutated);
    if (faulty.count > 0 && !grading_language(&shared))
        usage_error(call, "--faulty needs a solution in Racket, and no command after `--`");
    add_tests(call, &(run_request){.root = shared.root},
              tests); /* This refuses any that is outside. */
    name_list solution = only(".");
    for (size_t i = 0; i < shared.choice.files.count; i++)
        PUSH(solution, shared.choice.files.items[i].path);
    entries all = begin_entries(call, tests, solution);
    all.faulty = faulty;
    if (grading_language(&shared))
        return grade(&all, shared);
    for (size_t i = 0; i < all.students.count; i++) {
        student *next = &all.students.items[i];
        set_progress_label(next->outcome.name);
        run_entry_with(&all, next, shared, only(next->path));
    }
    return end_entries(&all, true);
}
