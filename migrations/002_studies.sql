CREATE TABLE studies (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    blinded  INTEGER NOT NULL CHECK (blinded IN (0, 1)),
    -- The study file, with the text of each of its protocols.
    design   TEXT NOT NULL
) STRICT;

-- A code is now unique within its study only, and SQLite cannot drop a constraint in place.
CREATE TABLE new_participants (
    id         INTEGER PRIMARY KEY,
    study_id   INTEGER REFERENCES studies (id),
    code       TEXT NOT NULL,
    -- The code in lower case, so that p01 is never taken for someone other than P01.
    code_key   TEXT NOT NULL,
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

INSERT INTO new_participants
SELECT id, NULL, code, code_key, group_name, simulated, age_date, age_years, sex, education_years, handedness,
       language, notes
FROM participants;
DROP TABLE participants;
ALTER TABLE new_participants RENAME TO participants;
CREATE UNIQUE INDEX participants_by_code ON participants (code_key, coalesce(study_id, 0));
CREATE INDEX participants_by_group ON participants (study_id, group_name COLLATE NOCASE);

-- Random names that a participant keeps from database to database. Someone who was entered on two
-- computers has two, each with the code that they had there.
CREATE TABLE identities (
    uid            TEXT PRIMARY KEY,
    participant_id INTEGER NOT NULL REFERENCES participants (id),
    code           TEXT NOT NULL
) STRICT;

CREATE INDEX identities_by_participant ON identities (participant_id);

-- From the first session, where there is one, so that two copies of one old file agree.
INSERT INTO identities
SELECT coalesce(
           (SELECT 'of-' || uid FROM sessions WHERE participant_id = p.id ORDER BY id LIMIT 1),
           lower(hex(randomblob(16)))),
       id, code
FROM participants AS p;

-- The values of a study's own fields. The visit is empty for a field of the participant.
CREATE TABLE answers (
    participant_id INTEGER NOT NULL REFERENCES participants (id),
    visit          TEXT NOT NULL,
    field          TEXT NOT NULL,
    value          TEXT NOT NULL,
    PRIMARY KEY (participant_id, visit, field)
) STRICT, WITHOUT ROWID;

-- Each assignment to a group, or to an order of forms, with what is needed to draw it again.
CREATE TABLE allocations (
    id             INTEGER PRIMARY KEY,
    study_id       INTEGER NOT NULL REFERENCES studies (id),
    participant_id INTEGER REFERENCES participants (id),
    kind           TEXT NOT NULL,
    site           TEXT NOT NULL,
    seed           TEXT NOT NULL,
    stratum        TEXT NOT NULL,
    -- From 0, within the seed's sequence for this kind and stratum.
    position       INTEGER NOT NULL,
    value          TEXT NOT NULL,
    made_at        TEXT NOT NULL,
    -- A sequence that came from another database is that one's to continue.
    merged         INTEGER NOT NULL,
    UNIQUE (participant_id, kind)
) STRICT;

CREATE INDEX allocations_by_sequence ON allocations (seed, kind, stratum, position);
CREATE INDEX allocations_by_study ON allocations (study_id, merged);

ALTER TABLE sessions ADD COLUMN standing TEXT NOT NULL DEFAULT 'included';
-- The examiner's choice among the sessions of one visit.
ALTER TABLE sessions ADD COLUMN chosen INTEGER NOT NULL DEFAULT 0;
-- JSON, for a session recorded elsewhere: what its file called it.
ALTER TABLE sessions ADD COLUMN import TEXT;
CREATE INDEX sessions_by_import ON sessions (import) WHERE import NOT NULL;

-- Every deliberate change to what was recorded.
CREATE TABLE audit (
    id             INTEGER PRIMARY KEY,
    uid            TEXT NOT NULL UNIQUE,
    made_at        TEXT NOT NULL,
    account        TEXT NOT NULL,
    session_id     INTEGER REFERENCES sessions (id),
    -- Those whom the words name, so that an erasure finds them.
    participant_id INTEGER REFERENCES participants (id),
    other_id       INTEGER REFERENCES participants (id),
    change         TEXT NOT NULL,
    reason         TEXT NOT NULL
) STRICT;

CREATE INDEX audit_by_session ON audit (session_id);

-- This computer's own choices, as JSON.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- What is left of an erased participant: a hash of each random id that they and their sessions had.
CREATE TABLE erasures (
    marker   TEXT PRIMARY KEY,
    -- Whether the file has been rewritten since, so that no unused page holds what was deleted.
    scrubbed INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Has rows only inside the transaction of an erasure.
CREATE TABLE erasure_under_way (
    session_id INTEGER
) STRICT;

DROP TRIGGER events_are_never_deleted;
CREATE TRIGGER events_are_never_deleted BEFORE DELETE ON events
WHEN NOT EXISTS (SELECT 1 FROM erasure_under_way WHERE session_id = OLD.session_id)
BEGIN
    SELECT RAISE(ABORT, 'the event log is append-only');
END;

-- INSERT OR REPLACE would delete a row without firing the trigger above.
CREATE TRIGGER events_are_never_replaced BEFORE INSERT ON events
WHEN EXISTS (SELECT 1 FROM events WHERE session_id = NEW.session_id AND seq >= NEW.seq)
BEGIN
    SELECT RAISE(ABORT, 'the event log is append-only');
END;

CREATE TRIGGER audit_is_never_changed BEFORE UPDATE ON audit
WHEN NOT EXISTS (SELECT 1 FROM erasure_under_way)
BEGIN
    SELECT RAISE(ABORT, 'the audit trail is append-only');
END;

CREATE TRIGGER audit_is_never_deleted BEFORE DELETE ON audit
WHEN NOT EXISTS (SELECT 1 FROM erasure_under_way)
BEGIN
    SELECT RAISE(ABORT, 'the audit trail is append-only');
END;
