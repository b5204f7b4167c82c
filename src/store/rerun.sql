-- Only a later run or an audit reads these tables, and no result needs their rows. So they belong
-- to no version, and each run makes them where they are missing.

CREATE TABLE IF NOT EXISTS run_basis (basis TEXT NOT NULL);

CREATE TABLE IF NOT EXISTS anchors (
    test INTEGER PRIMARY KEY REFERENCES tests,
    anchor TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS test_commands (file TEXT NOT NULL, command TEXT NOT NULL);
