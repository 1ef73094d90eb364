CREATE TABLE participants (
    id         INTEGER PRIMARY KEY,
    code       TEXT NOT NULL UNIQUE,
    -- The code in lower case, so that p01 is never taken for someone other than P01.
    code_key   TEXT NOT NULL UNIQUE,
    group_name TEXT,
    simulated  INTEGER NOT NULL CHECK (simulated IN (0, 1)),
    -- With age_years, the day on which that age was stated. Without it, the birth date.
    age_date        TEXT,
    age_years       INTEGER,
    sex             TEXT,
    education_years INTEGER,
    handedness      TEXT,
    language        TEXT NOT NULL DEFAULT '',
    notes           TEXT NOT NULL DEFAULT ''
) STRICT;

-- The text of every protocol that was ever given.
CREATE TABLE protocols (
    sha256 TEXT PRIMARY KEY,
    name   TEXT NOT NULL,
    text   TEXT NOT NULL
) STRICT;

CREATE TABLE sessions (
    id              INTEGER PRIMARY KEY,
    uid             TEXT NOT NULL UNIQUE,
    participant_id  INTEGER NOT NULL REFERENCES participants (id),
    visit           TEXT NOT NULL,
    protocol_sha256 TEXT NOT NULL REFERENCES protocols (sha256),
    seed            INTEGER NOT NULL,
    -- RFC 3339, with the local offset.
    started_at      TEXT NOT NULL,
    language        TEXT NOT NULL,
    app_version     TEXT NOT NULL,
    system          TEXT NOT NULL,
    examiner        TEXT NOT NULL,
    site            TEXT NOT NULL,
    hand            TEXT
) STRICT;

CREATE INDEX sessions_by_participant ON sessions (participant_id);

-- The log. Every state, status and score is derived from it.
CREATE TABLE events (
    session_id INTEGER NOT NULL REFERENCES sessions (id),
    seq        INTEGER NOT NULL,
    -- Microseconds on the session's monotonic clock.
    at_us      INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    -- These six belong to the kinds 'lifted' and 'attempted'.
    from_peg   TEXT,
    to_peg     TEXT,
    outcome    TEXT,
    device     TEXT,
    stamp      TEXT,
    lag_us     INTEGER,
    -- JSON, for the other kinds.
    detail     TEXT,
    PRIMARY KEY (session_id, seq)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER events_are_never_changed BEFORE UPDATE ON events
BEGIN
    SELECT RAISE(ABORT, 'the event log is append-only');
END;

CREATE TRIGGER events_are_never_deleted BEFORE DELETE ON events
BEGIN
    SELECT RAISE(ABORT, 'the event log is append-only');
END;

-- Sessions whose log has no end yet, so that start-up finds them without reading every log.
CREATE TABLE open_sessions (
    session_id INTEGER PRIMARY KEY REFERENCES sessions (id)
) STRICT;

-- Interrupted sessions that the examiner has neither resumed nor let be.
CREATE TABLE resume_offers (
    session_id INTEGER PRIMARY KEY REFERENCES sessions (id)
) STRICT;

-- Each file of reference values as it was loaded.
CREATE TABLE reference_files (
    name TEXT PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

-- Groups that reference values are derived from.
CREATE TABLE control_groups (
    group_name             TEXT PRIMARY KEY,
    age_within_years       INTEGER,
    education_within_years INTEGER
) STRICT;
