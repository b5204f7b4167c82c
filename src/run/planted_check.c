/* Where the tests send no events, proves that a failed check would be noticed all the same. */
#include "os/progress.h"
#include "process/inputs.h"
#include "run/stages.h"

/* Gives the operands with which a check of this kind fails, or NULL if the form is no check. */
static const char *failing_operands(const sx_node *form) {
    const sx_node *head = sx_item(form, 0);
    if (sx_length(form) < 2)
        return NULL;
    if (sx_is_one_of(head,
                     "test-equal test-eqv test-eq check-equal? check-eqv? check-eq? check-expect"))
        return "1 2";
    if (sx_is_one_of(head, "test-assert check-true"))
        return "#f";
    return sx_is_symbol(head, "check") && sx_is_symbol(sx_item(form, 2), "=>") ? "1 => 2" : NULL;
}

static bool defines_checks(const sx_node *form) {
    const sx_node *defined = sx_item(form, 1);
    return looks_like_definition(form) &&
           sx_is_one_of(sx_length(defined) ? sx_item(defined, 0) : defined,
                        "test-equal test-assert check-equal? check-true check-expect check");
}

/* Adds an edit for each check. Returns false if the file is a framework itself. */
static bool find_checks(const sx_node *node, edit_list *edits) {
    const char *operands = failing_operands(node);
    if (operands)
        PUSH(*edits,
             (sx_edit){sx_item(node, 0)->end, node->end - 1, text_of(format(" %s", operands))});
    for (size_t i = 0; !operands && i < sx_length(node); i++)
        if (!find_checks(sx_item(node, i), edits))
            return false;
    return !defines_checks(node);
}

/* It is not known what unobserved tests open. */
static bool may_have_opened(const project *project, name_list inputs, const project_file *file) {
    const char *real = real_path(path_in(project->root, file->path));
    for (size_t i = 0; real && i < inputs.count; i++) {
        const char *input = inputs.items[i];
        const char *opened =
            (input[0] == INPUT_FILE || input[0] == INPUT_SOURCE) &&
                    text_ends_with(text_of(input), file_name_of(real))
                ? real_path(with_real_paths(project->snapshot, text_of(input + 1)).bytes)
                : NULL;
        if (input[0] == INPUT_UNKNOWN || (opened && strcmp(opened, real) == 0))
            return true;
    }
    return false;
}

bool notices_failed_check(chain *chain, const project *project, const verdict *unmutated,
                          run_error *error) {
    const char *unnoticed = NULL;
    for (size_t i = 0; !unmutated->has_events && i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        edit_list edits = {0};
        if (!file->source || file->path[0] == '/' || !find_checks(file->source->forms, &edits) ||
            edits.count == 0 || !may_have_opened(project, unmutated->inputs, file))
            continue;
        show_stage("Checking that a failed test is noticed");
        sx_text text = text_with_edits(file->source, &edits);
        verdict planted;
        if (!judge_trial(chain, 0, (trial){file->path, .text = text}, &planted, error))
            return false;
        if (planted.status != MUTANT_SURVIVED)
            return true;
        unnoticed = unnoticed ? unnoticed : file->path;
    }
    if (unnoticed)
        *error = (run_error){format("a failed test goes unnoticed: the tests pass with failing "
                                    "checks planted in %s",
                                    unnoticed),
                             "Let the tests run those checks, and exit with a status other than "
                             "0 when one fails.\n",
                             .is_in_tests = true};
    return !unnoticed;
}
