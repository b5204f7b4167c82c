-- Migration 1, which is released and never changes. docs/results.md describes each column.

CREATE TABLE run (
    numbering TEXT NOT NULL,
    rerun TEXT NOT NULL,
    population INTEGER NOT NULL,
    has_matrix INTEGER NOT NULL,
    shard INTEGER NOT NULL,
    shards INTEGER NOT NULL,
    identity TEXT NOT NULL,
    version TEXT NOT NULL,
    unread TEXT NOT NULL DEFAULT ''
);

CREATE TABLE files (
    file INTEGER PRIMARY KEY,
    path TEXT NOT NULL,
    dialect TEXT NOT NULL,
    text BLOB NOT NULL
);

CREATE TABLE mutants (
    file INTEGER NOT NULL REFERENCES files,
    number INTEGER NOT NULL,
    id TEXT NOT NULL,
    mutator TEXT NOT NULL,
    form TEXT NOT NULL,
    line INTEGER NOT NULL,
    col INTEGER NOT NULL,
    description TEXT NOT NULL,
    original TEXT NOT NULL,
    replacement TEXT NOT NULL,
    status TEXT NOT NULL,
    pruned TEXT,
    why TEXT,
    PRIMARY KEY (file, number)
) WITHOUT ROWID;

CREATE INDEX mutants_by_id ON mutants (id);

CREATE TABLE edits (
    file INTEGER NOT NULL,
    number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    text BLOB NOT NULL,
    PRIMARY KEY (file, number, position)
) WITHOUT ROWID;

CREATE TABLE verdicts (
    id TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    reason TEXT,
    killed_by TEXT NOT NULL,
    reached_by TEXT NOT NULL,
    seconds REAL NOT NULL,
    basis TEXT NOT NULL,
    used_at INTEGER NOT NULL,
    log BLOB NOT NULL
);

CREATE TABLE tests (
    test INTEGER PRIMARY KEY,
    file TEXT NOT NULL,
    name TEXT NOT NULL,
    has_run INTEGER NOT NULL DEFAULT 0,
    UNIQUE (file, name)
);

CREATE TABLE entries (
    entry INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folder TEXT NOT NULL,
    problem TEXT
);
