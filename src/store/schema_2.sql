-- Migration 2 adds compared values, suggested checks, and what a rerun needs.
-- docs/results.md describes each column.

-- A column named `value` would make users' queries with json_each ambiguous.
ALTER TABLE verdicts ADD COLUMN comparison TEXT;
ALTER TABLE verdicts ADD COLUMN differs_in TEXT NOT NULL DEFAULT '[]';

ALTER TABLE run ADD COLUMN basis TEXT NOT NULL DEFAULT '';
ALTER TABLE tests ADD COLUMN anchor TEXT;

CREATE TABLE suggestions (
    suggestion INTEGER PRIMARY KEY,
    test_file TEXT NOT NULL,
    form TEXT NOT NULL,
    text TEXT NOT NULL,
    kills TEXT NOT NULL
);
