#include "cli/request.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "analysis/analysis.h"
#include "chez/chez.h"
#include "cli/git.h"
#include "cli/manifest.h"
#include "cli/settings.h"
#include "grading/students.h"
#include "guile/guile.h"
#include "os/colour.h"
#include "racket/racket.h"
#include "report/quote.h"
#include "results/accepted.h"

const option run_options[] = {
    {"test", "PATH", .help = "a test file or folder (default: the project's tests)",
     .is_repeatable = true},
    {"exclude-test", "GLOB", .help = "do not run these test files", .is_repeatable = true},
    {"scheme", "auto|guile|chez", .help = "the Scheme that runs the tests; auto goes by the files"},
    {"out", "DIR", .help = "where the results go (default: " DEFAULT_OUT ")"},
    {"runner", "auto|schemata|fork|command",
     .help = "how to run the tests; auto takes the fastest"},
    {"timeout", "SECONDS", .help = "the time that a mutant gets (default: from the unmutated run)"},
    {"memory", "MB", .help = "the memory that a mutant gets (default: from the unmutated run)"},
    {"allow-write", "PATH", .help = "let the tests really write there; trials then take turns",
     .is_repeatable = true},
    {"unconfined", NULL, .help = "run the tests with all your rights; a mutant may destroy files"},
    {"matrix", NULL, .help = "record every test that kills a mutant, not only the first"},
    {"fresh", NULL, .help = "reuse no earlier verdict"},
    {"no-prune", NULL, .help = "also run the mutants that are not worth testing"},
    {"no-suggest", NULL, .help = "do not end by searching for checks to add"},
    {"manifest", "FILE", .help = "test exactly the mutants that this manifest lists"},
    {"each", NULL, .help = "every PATH is a project of its own, such as a student's"},
    {"each-test", NULL, .help = "run the same mutants against each --test on its own"},
    {"faulty", "GLOB", .help = "with --each-test, add these wrong solutions as mutants",
     .is_repeatable = true},
    {0},
};

const language *const languages[] = {&racket_language, &guile_language, &chez_language, NULL};

#define RERUN_NAMES "scheme timeout memory allow-write unconfined no-prune exclude-test"
#define OTHER_NAMES                                                                                \
    "index form only exclude exclude-test " SAMPLE_NAMES " no-prune matrix timeout memory scheme"

const char *numbering_text(const invocation *call) { return options_text(call, NUMBERING_NAMES); }

name_list paths_from(const invocation *call) {
    name_list paths = {0};
    for (size_t i = 0; i < call->operands_before_dashes; i++) {
        if (strcmp(call->operands.items[i], "-") == 0)
            usage_error(call, "the tests need the sources as files, not on standard input");
        PUSH(paths, call->operands.items[i]);
    }
    if (paths.count == 0)
        PUSH(paths, ".");
    return paths;
}

void add_matches(name_list *paths, const char *pattern) {
    glob_t matches;
    if (access(pattern, F_OK) == 0 || glob(pattern, 0, NULL, &matches) != 0) {
        PUSH(*paths, pattern);
        return;
    }
    for (size_t i = 0; i < matches.gl_pathc; i++)
        PUSH(*paths, format("%s", matches.gl_pathv[i]));
    globfree(&matches);
}

name_list tests_from(const invocation *call, const char *folder) {
    name_list given = option_values(call, "test"), tests = {0};
    for (size_t i = 0; i < given.count; i++) {
        const char *path = given.items[i];
        add_matches(&tests, path[0] == '/' || !*folder ? path : format("%s/%s", folder, path));
    }
    return tests;
}

const char *root_for(const invocation *call, name_list paths) {
    const char *here = real_path(".");
    if (!here)
        quit_with_errno(".");
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = split_lines(paths.items[i], &(line_range){0});
        if (path_from_root(here, path))
            continue;
        if (!real_path(path))
            quit_with_errno(path);
        if (paths.count > 1)
            usage_error(call, "`%s` lies outside the project, which is the current folder", path);
        return real_path(is_folder(path) ? path : format("%s/", folder_of(path_in(here, path))));
    }
    return here;
}

static caps caps_from(const invocation *call) {
    const char *timeout = option_value(call, "timeout");
    char *end = "";
    caps caps = {timeout ? strtod(timeout, &end) : 0, option_number(call, "memory", 0)};
    if (timeout && (*end || !(caps.seconds > 0)))
        usage_error(call, "--timeout takes a positive number of seconds, not `%s`", timeout);
    if (option_value(call, "memory") && caps.megabytes == 0)
        usage_error(call, "--memory must be positive");
    return caps;
}

static const char *const *command_from(const invocation *call) {
    name_list words = {0};
    for (size_t i = call->operands_before_dashes; i < call->operands.count; i++)
        PUSH(words, call->operands.items[i]);
    if (words.count > 0)
        PUSH(words, NULL);
    return words.items;
}

/* A file that --test names may be a program with its tests inside, unless it is a student's. */
static bool is_left_alone(const invocation *call, const char *root, const source_file *file,
                          name_list test_code) {
    const char *path = path_from_root(root, file->path);
    bool is_given = false;
    for (size_t i = 0; i < test_code.count; i++) {
        const char *test = path_from_root(root, test_code.items[i]);
        if (test && option_value(call, "each-test") && path_within(test, path))
            return true;
        is_given |= test && strcmp(test, path) == 0;
    }
    bool is_test = file->source ? is_test_file(analyse(file->source)) : has_test_name(path);
    if (is_test || !is_given)
        return is_test;
    for (const language *const *language = languages; *language && file->source; language++)
        if ((*language)->tests_itself(file->source))
            return false;
    return true;
}

static bool is_same_file(const char *a, const char *b) {
    const char *real_a = real_path(a), *real_b = real_path(b);
    return real_a && real_b && strcmp(real_a, real_b) == 0;
}

static bool is_rule_file(const invocation *call, const char *path) {
    name_list rules = option_values(call, "rules");
    for (size_t i = 0; i < rules.count; i++)
        if (is_same_file(rules.items[i], path))
            return true;
    return false;
}

/* The mutants of such a link would be scored twice. */
static bool links_to_one_of(source_files files, const char *path) {
    if (!link_target(path))
        return false;
    for (size_t i = 0; i < files.count; i++)
        if (!link_target(files.items[i].path) && is_same_file(files.items[i].path, path))
            return true;
    return false;
}

static source_files files_to_mutate(const invocation *call, const char *root, source_files found,
                                    name_list test_code) {
    source_files programs = {0}, mutated = {0};
    for (size_t i = 0; i < found.count; i++) {
        const source_file *file = &found.items[i];
        if (file->is_named ||
            !(is_left_alone(call, root, file, test_code) || is_rule_file(call, file->path)))
            PUSH(programs, *file);
    }
    source_files included = without_excluded(call, programs);
    for (size_t i = 0; i < programs.count; i++)
        if (programs.items[i].is_named || !links_to_one_of(included, programs.items[i].path))
            PUSH(mutated, programs.items[i]);
    return mutated;
}

static test_choice test_choice_from(const invocation *call, const char *root, name_list paths) {
    test_choice tests = {languages, .excluded = option_values(call, "exclude-test"),
                         .command = command_from(call)};
    size_t runner = option_choice(call, "runner");
    tests.first_runner = runner > 0 ? choice_name(call, "runner", runner) : NULL;
    const char *scheme = choice_name(call, "scheme", option_choice(call, "scheme"));
    for (const language *const *language = languages; *language; language++)
        tests.chosen = strcmp((*language)->name, scheme) == 0 ? *language : tests.chosen;
    if (tests.command && tests.excluded.count > 0)
        usage_error(call, "a command after `--` chooses its own tests, so --exclude-test cannot");
    if (tests.command && tests.first_runner && strcmp(tests.first_runner, command_runner.name) != 0)
        usage_error(call, "only the `command` runner takes a command after `--`");
    for (size_t i = 0; i < paths.count; i++)
        PUSH(tests.paths, path_from_root(root, split_lines(paths.items[i], &(line_range){0})));
    return tests;
}

static wanted_mutants brought_in_by_tests(const invocation *call, const char *root,
                                          const char *out) {
    const char *ref = option_value(call, "since");
    if (!ref)
        return (wanted_mutants){0};
    old_files changed = changed_since(merge_base_with(ref), root, out);
    store *store = open_store_to_read(out, &(sx_error){0});
    wanted_mutants wanted = reached_by_changed_tests(store, root, changed);
    sx_error error;
    if (store && !close_store(store, &error))
        quit_with(&error);
    return wanted;
}

const char *arguments_text(const invocation *call) {
    buffer names = {0}, text = {0};
    for (const option *const *row = options_of(call->command); *row; row++)
        if (!text_is_one_of(text_of((*row)->name), "out jobs fresh shard each each-test"))
            put_format(&names, "%s ", (*row)->name);
    put_string(&text, options_text(call, buffer_text(&names).bytes));
    for (size_t i = 0; i < call->operands.count; i++) {
        const char *word = call->operands.items[i];
        if (i == call->operands_before_dashes)
            put_next_word(&text, "--");
        put_next_word(&text, i < call->operands_before_dashes && *word == '-' ? format("./%s", word)
                                                                              : word);
    }
    return buffer_text(&text).bytes;
}

run_request request_for(const invocation *call, const char *root, name_list paths,
                        name_list test_code) {
    enum { UNMUTATED_SECONDS = 1800, UNMUTATED_SECONDS_FOR_EACH = 60 };
    bool is_one_of_many = option_value(call, "each") || option_value(call, "each-test");
    run_request request = {
        .root = root,
        .out = results_folder(call, "out"),
        .tests = test_choice_from(call, root, paths),
        .options = {.caps = caps_from(call),
                    .unmutated_seconds =
                        is_one_of_many ? UNMUTATED_SECONDS_FOR_EACH : UNMUTATED_SECONDS,
                    .wants_matrix = option_value(call, "matrix") != NULL,
                    is_one_of_many},
        .is_fresh = option_value(call, "fresh") != NULL,
        /* Only the finished run tells which survivors are accepted. */
        .shows_survivors =
            !is_one_of_many && is_terminal(STDOUT_FILENO) && access(ACCEPTED_NAME, F_OK) != 0,
        .wants_checks = !is_one_of_many && !option_value(call, "no-suggest") &&
                        !option_value(call, "unconfined") && !option_value(call, "shard"),
        .numbering = numbering_text(call),
        .arguments = arguments_text(call),
    };
    /* Each source is read once, so that every filter sees the bytes that are tested. */
    source_files found = find_sources(paths.items, paths.count);
    for (size_t i = 0; i < found.count; i++)
        keep_source(&found.items[i], dialect_from(call));
    if (is_one_of_many)
        mark_as_graded(found, option_value(call, "each") != NULL);
    request.parsed = dialect_from(call) == SX_DETECT ? found : (source_files){0};
    source_files mutated = files_to_mutate(call, root, found, test_code);
    request.isolation = isolation_from(call, root, mutated, &request.options);
    bool prunes = !option_value(call, "no-prune");
    if (option_value(call, "manifest")) {
        request.choice = manifest_choice(call, paths, &request.toolchain);
        apply_shard(call, &request.choice);
        return request;
    }
    request.choice = choice_among(call, mutated,
                                  (filters){prunes, .explains = prunes, .is_for_run = true,
                                            .also = brought_in_by_tests(call, root, request.out)});
    return request;
}

static const char *const *with_placeholder(const char *const *command, const char *path) {
    name_list words = {0};
    for (; *command; command++)
        PUSH(words, strcmp(*command, "{}") == 0 ? path : *command);
    PUSH(words, NULL);
    return words.items;
}

void add_tests(const invocation *call, run_request *request, name_list tests) {
    buffer again = {0};
    for (size_t i = 0; i < tests.count; i++) {
        const char *test = path_from_root(request->root, tests.items[i]);
        if (!test)
            usage_error(call, "the test `%s` lies outside the project, %s", tests.items[i],
                        request->root);
        PUSH(request->tests.named, test);
        if (!request->tests.command) {
            put_next_word(&again, "--test");
            put_next_word(&again, tests.items[i]);
        }
    }
    if (request->tests.command && tests.count == 1)
        request->tests.command =
            with_placeholder(request->tests.command, request->tests.named.items[0]);
    for (const char *const *word = request->tests.command; word && *word; word++) {
        if (word == request->tests.command)
            put_next_word(&again, "--");
        put_next_word(&again, *word);
    }
    const char *options = options_text(call, RERUN_NAMES), *rest = buffer_text(&again).bytes;
    request->rerun = format("%s%s%s", options, *options && *rest ? " " : "", rest);
    request->other_options = format("%s %s", options_text(call, OTHER_NAMES), rest);
}
