-- Migration 3 adds what `retest` and --since need. docs/results.md describes each column.

ALTER TABLE run ADD COLUMN arguments TEXT NOT NULL DEFAULT '';
ALTER TABLE run ADD COLUMN is_of_change INTEGER NOT NULL DEFAULT 0;
UPDATE run SET arguments = numbering || iif(has_matrix, ' --matrix ', ' ') || rerun;

ALTER TABLE verdicts ADD COLUMN once_killed_by TEXT;
