#include "run/changed_tests.h"

#include "analysis/analysis.h"
#include "os/progress.h"
#include "run/check_lines.h"
#include "select/patch.h"

/* ---- What a file has lost ---------------------------------------------------------------- */

static bool has_head(const sx_node *node, const char *patterns) {
    return sx_is_form(node, NULL) && matches_one_of(string_of(node_text(node->items[0])), patterns);
}

static bool holds_check(const sx_node *node) {
    for (size_t i = 0; i < sx_length(node); i++)
        if (holds_check(node->items[i]))
            return true;
    return has_head(node, "check* test*");
}

/* Any other statement may change what the later tests do, as an operand does what its list means.
 */
static bool is_mere_addition(const sx_node *node) {
    bool is_statement = !node->parent->parent || is_in_body(node) || has_head(node, "check* test*");
    return role_of(node->parent) == ROLE_INTERFACE || role_of(node) == ROLE_INTERFACE ||
           (is_statement &&
            (looks_like_definition(node) || has_head(node, "struct") || holds_check(node)) &&
            !has_head(node, "test-skip test-expect-fail test-end test-runner-* test-log-*"));
}

/* Lists with the same head, and the same name if they have one, are versions of each other. */
static bool is_version_of(const sx_node *old, const sx_node *new) {
    const sx_node *name = sx_item(old, 1);
    return sx_is_form(old, NULL) && sx_is_form(new, NULL) &&
           sx_equal(old->items[0], new->items[0]) &&
           (!name || has_items(name) || (new->length > 1 && sx_equal(name, new->items[1])));
}

static node_array items_only_in(const sx_node *list, const sx_node *other) {
    node_map left = {0};
    node_array only = {0};
    for (size_t i = 0; i < other->length; i++)
        node_map_add(&left, sx_integer((int64_t)stable_hash(other->items[i])))->number++;
    for (size_t i = 0; i < list->length; i++) {
        size_t *count =
            &node_map_add(&left, sx_integer((int64_t)stable_hash(list->items[i])))->number;
        if (*count == 0)
            PUSH(only, list->items[i]);
        *count -= *count > 0;
    }
    return only;
}

/* Adds the smallest lists of the old version that the new one has changed or lacks. */
static void add_lost(const sx_node *old, const sx_node *new, node_array *lost) {
    node_array gone = items_only_in(old, new), added = items_only_in(new, old);
    bool is_changed = old->parent && gone.count + added.count == 0;
    for (size_t i = 0; i < gone.count; i++) {
        size_t k = 0;
        while (k < added.count && !(added.items[k] && is_version_of(gone.items[i], added.items[k])))
            k++;
        if (k < added.count) {
            add_lost(gone.items[i], added.items[k], lost);
            added.items[k] = NULL;
        } else if (has_items(gone.items[i]) || !old->parent) {
            PUSH(*lost, gone.items[i]);
        } else {
            is_changed = true;
        }
    }
    for (size_t k = 0; k < added.count; k++)
        is_changed |= added.items[k] && !is_mere_addition(added.items[k]);
    if (is_changed)
        PUSH(*lost, old);
}

/* A manual or a data file has no tree, so its lines are compared. */
static bool has_lost_line(sx_text old, const char *path) {
    sx_text new = text_of("");
    read_file(path, SOURCE_SIZE_LIMIT, &new, &(sx_error){0});
    while (old.length > 0 && new.length > 0) {
        sx_text rest = old;
        if (text_equal(take_line(&rest), take_line(&new)))
            old = rest;
    }
    return old.length > 0;
}

/* ---- The tests that this concerns -------------------------------------------------------- */

typedef struct {
    stored_tests all;
    const char *path;
    const sx_source *old;
    node_map marks; /* This gives a test's change by its number. */
} marker;

static void mark(marker *m, const stored_test *test, test_change change) {
    size_t *known = &node_map_add(&m->marks, sx_integer((int64_t)test->number))->number;
    *known = *known > change ? *known : change;
}

/* With NULL, it marks the tests of every file. Returns false if there is none. */
static bool mark_file(marker *m, const char *path, test_change change) {
    bool has_any = false;
    for (size_t i = 0; i < m->all.count; i++)
        if (!path || strcmp(m->all.items[i]->test.file, path) == 0) {
            mark(m, m->all.items[i], change);
            has_any = true;
        }
    return has_any;
}

static bool mark_named(marker *m, const sx_node *form) {
    const sx_node *name = sx_item(form, 1);
    bool has_any = false;
    for (size_t i = 0; sx_is(name, SX_STRING) && i < m->all.count; i++)
        if (text_is(node_text(name), m->all.items[i]->test.name)) {
            mark(m, m->all.items[i], TEST_CHANGED);
            has_any = true;
        }
    return has_any;
}

static bool mark_anchored(marker *m, const sx_node *check, hash_list anchors) {
    size_t line = sx_place_of(m->old, check->start).line;
    bool has_any = false;
    for (size_t i = 0; line < anchors.count && i < m->all.count; i++)
        if (m->all.items[i]->anchor && m->all.items[i]->anchor == anchors.items[line]) {
            mark(m, m->all.items[i], TEST_CHANGED);
            has_any = true;
        }
    return has_any;
}

/* Marks the test case or the check that is or holds the node. Returns false if none is known to. */
static bool mark_holder(marker *m, const sx_node *lost, hash_list anchors) {
    const sx_node *check = NULL;
    for (const sx_node *at = lost; at->parent; at = at->parent) {
        if (mark_named(m, at))
            return true;
        if (has_head(at, "check*"))
            check = at;
        if (looks_like_definition(at)) /* Any test may call it. */
            check = NULL;
    }
    return check && mark_anchored(m, check, anchors);
}

/* A helper may serve any test, and under a command no test has a file. */
static void mark_all_users(marker *m) {
    if (!mark_file(m, m->path, TEST_CHANGED))
        mark_file(m, NULL, TEST_CHANGED);
    node_map_add(&m->marks, sx_integer(UNNAMED_TEST))->number = TEST_CHANGED;
}

static void mark_changes(marker *m, const char *root, old_file file) {
    const char *path = joined_path(root, text_of(file.path));
    const sx_source *new = sx_read_file(path, SX_DETECT, &(sx_error){0});
    m->path = file.path;
    m->old =
        is_code_name(path) ? sx_read_text(file.path, file.text, SX_DETECT, &(sx_error){0}) : NULL;
    const analysis *old = m->old ? analyse(m->old) : NULL;
    if (!old || !(is_test_file(old) || has_test_code(old))) {
        if (has_lost_line(file.text, path)) /* Any test may have read a data file. */
            mark_file(m, is_code_name(path) ? file.path : NULL, TEST_MAY_KILL_LESS);
        return;
    }
    hash_list anchors = line_anchors(m->old);
    node_array lost = {0};
    if (new)
        analyse(new);
    add_lost(m->old->forms, new ? new->forms : sx_list(NULL, 0), &lost);
    for (size_t i = 0; i < lost.count; i++)
        if (is_test_code(old, lost.items[i]) && !mark_holder(m, lost.items[i], anchors))
            mark_all_users(m);
}

wanted_mutants reached_by_changed_tests(store *store, const char *root, old_files changed) {
    marker m = {.all = store ? tests_of(store)->rows : (stored_tests){0}};
    for (size_t i = 0; i < changed.count; i++)
        mark_changes(&m, root, changed.items[i]);
    if (m.marks.count > 0 && !store)
        note("some tests have changed, and no earlier run tells which mutants they reached");
    return m.marks.count > 0 && store ? load_mutants_of_tests(store, &m.marks)
                                      : (wanted_mutants){0};
}
