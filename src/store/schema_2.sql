-- Migration 2 adds compared values and suggested checks. docs/results.md describes each column.

-- A column named `value` would make users' queries with json_each ambiguous.
ALTER TABLE verdicts ADD COLUMN comparison TEXT;
ALTER TABLE verdicts ADD COLUMN differs_in TEXT NOT NULL DEFAULT '[]';

CREATE TABLE suggestions (
    suggestion INTEGER PRIMARY KEY,
    test_file TEXT NOT NULL,
    form TEXT NOT NULL,
    text TEXT NOT NULL,
    kills TEXT NOT NULL
);
