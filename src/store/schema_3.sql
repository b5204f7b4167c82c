-- Migration 3 adds what `retest`, --since, studies and grading need.
-- docs/results.md describes each column.

ALTER TABLE run ADD COLUMN arguments TEXT NOT NULL DEFAULT '';
ALTER TABLE run ADD COLUMN is_of_change INTEGER NOT NULL DEFAULT 0;
UPDATE run SET arguments = numbering || iif(has_matrix, ' --matrix ', ' ') || rerun;

ALTER TABLE verdicts ADD COLUMN once_killed_by TEXT;
ALTER TABLE verdicts ADD COLUMN home TEXT;

ALTER TABLE run ADD COLUMN seed TEXT;
ALTER TABLE run ADD COLUMN filters TEXT;
ALTER TABLE run ADD COLUMN toolchain TEXT;
ALTER TABLE mutants ADD COLUMN parts TEXT;
ALTER TABLE mutants ADD COLUMN stratum TEXT;

CREATE TABLE strata (stratum TEXT NOT NULL, size INTEGER NOT NULL);

CREATE TABLE mutator_counts (
    mutator TEXT NOT NULL,
    mutants INTEGER NOT NULL,
    equivalent INTEGER NOT NULL
);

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
