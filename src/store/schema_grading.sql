-- This part of migration 3 adds what an entry of --each or --each-test knows beside its run.
-- docs/results.md describes each column.

CREATE TABLE submission (
    name TEXT NOT NULL,
    problem TEXT,
    detail TEXT,
    hint TEXT,
    checks INTEGER NOT NULL,
    scope TEXT NOT NULL,
    rerun TEXT NOT NULL,
    has_solution INTEGER NOT NULL,
    is_current INTEGER NOT NULL,
    basis TEXT
);

CREATE TABLE submission_lines (
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    editor_line INTEGER NOT NULL,
    code TEXT NOT NULL
);
