/* Saves and loads what an entry knows beside its run. */
#include "engine/id.h"
#include "store/store.h"

void save_submission(store *store, const submission *entry) {
    begin_changes(store);
    execute_script(store->db, "DELETE FROM submission; DELETE FROM submission_lines");
    execute(store->db,
            "INSERT INTO submission (name, problem, detail, hint, checks, scope, rerun,"
            " has_solution, is_current, basis) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            "ssssussuus", entry->name, entry->problem, entry->detail, entry->hint, entry->checks,
            entry->scope, entry->rerun, (uint64_t)entry->has_solution, (uint64_t)entry->is_current,
            entry->basis);
    for (size_t i = 0; i < entry->lines.count; i++) {
        const own_line *at = &entry->lines.items[i];
        execute(store->db,
                "INSERT INTO submission_lines (file, line, editor_line, code) VALUES (?, ?, ?, ?)",
                "suus", at->file, at->line, at->editor_line, at->code);
    }
    commit_changes(store);
}

static void load_lines(database *db, submission *entry) {
    rows *row =
        query(db, "SELECT file, line, editor_line, code FROM submission_lines ORDER BY rowid", "");
    while (next_row(row)) {
        own_line at = {.file = take_text(row).bytes};
        at.line = take_number(row);
        at.editor_line = take_number(row);
        at.code = take_text(row).bytes;
        PUSH(entry->lines, at);
    }
}

submission *load_submission(store *store) {
    submission *entry = NULL;
    rows *row = query(store->db,
                      "SELECT name, problem, detail, hint, checks, scope, rerun, has_solution,"
                      " is_current, basis FROM submission",
                      "");
    while (next_row(row)) {
        entry = NEW(submission);
        entry->name = take_text(row).bytes;
        entry->problem = take_string(row);
        entry->detail = take_string(row);
        entry->hint = take_string(row);
        entry->checks = take_number(row);
        entry->scope = take_text(row).bytes;
        entry->rerun = take_text(row).bytes;
        entry->has_solution = take_number(row);
        entry->is_current = take_number(row);
        entry->basis = take_string(row);
    }
    if (entry)
        load_lines(store->db, entry);
    return entry;
}

void prune_as_fatal(store *store, uint64_t id) {
    execute(store->db,
            "UPDATE mutants SET status = 'pruned', pruned = 'fatal',"
            " why = 'it dies with no checks at all' WHERE id = ?",
            "s", id_string(id));
}
