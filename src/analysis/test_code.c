/* Tells tests from the code that they test. */
#include "analysis/program.h"
#include "base/file.h"

static bool is_test_submodule(const sx_node *list) {
    return sx_is_symbol(sx_item(list, 1), "test") &&
           sx_is_one_of(list->items[0], "module+ module* module");
}

/* A check whose library is not in sight most likely comes through a module of helpers. That is not
 * so of a plain word such as `check` or `fail`. */
bool is_test_form(const sx_node *list, meaning head) {
    if (!head.row)
        return false;
    if (!head.row->is_test)
        return head.row->role == ROLE_DEFINITION && is_test_submodule(list);
    return head.referent == REFERS_TO_FORM || text_contains(node_text(list->items[0]), "-");
}

bool is_test_code(const analysis *a, const sx_node *node) {
    size_t low = 0, high = a->tests.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (a->tests.items[middle].end <= node->start)
            low = middle + 1;
        else
            high = middle;
    }
    return a->is_test_file || (low < a->tests.count && a->tests.items[low].start <= node->start);
}

bool is_test_file(const analysis *a) { return a->is_test_file; }

bool has_test_code(const analysis *a) { return a->tests.count > 0; }

/* Folders above the project say nothing of it, so of a path from outside only the last counts. */
static bool is_in_test_folder(const char *path, const char *file) {
    const char *first = path;
    if (path[0] == '/' || text_starts_with(text_of(path), "../"))
        for (first = file - 1; first > path && first[-1] != '/';)
            first--;
    return matches_one_of(string_of(text_between(first, file)),
                          "test/* tests/* */test/* */tests/*");
}

static bool has_only_tests(const analysis *a) {
    const sx_node *forms = a->source->forms;
    for (size_t i = 0; i < forms->length; i++)
        if (presumed_role(forms->items[i]) != ROLE_INTERFACE && !is_test_code(a, forms->items[i]))
            return false;
    return true;
}

static bool has_exports(const sx_node *forms) {
    for (size_t i = 0; i < forms->length; i++)
        if (sx_is_one_of(sx_item(forms->items[i], 0),
                         "provide provide/contract #%provide library define-library define-module"))
            return true;
    return false;
}

bool has_test_name(const char *path) {
    return strstr(path, "test") &&
           (matches_one_of(file_name_of(path), "*[-_.]test.* *[-_.]tests.*") ||
            is_in_test_folder(path, file_name_of(path)));
}

bool looks_like_test_file(const analysis *a) {
    const char *file = file_name_of(a->source->name);
    if (a->source->is_graded)
        return false;
    if (has_test_name(a->source->name))
        return true;
    /* test-suite.rkt may as well be a library about tests. */
    if (text_starts_with(text_of(file), "test") && matches_one_of(file, "test[-_.]* tests[-_.]*"))
        return a->tests.count > 0 || !has_exports(a->source->forms);
    return a->tests.count > 0 && has_only_tests(a);
}
