-- A personal link to the participant's page. Only the hash of its secret is kept.
CREATE TABLE links (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    secret_sha256  TEXT NOT NULL UNIQUE,
    participant_id INTEGER NOT NULL REFERENCES participants (id),
    -- JSON: what the link gives, and how.
    terms          TEXT NOT NULL,
    -- RFC 3339.
    expires_at     TEXT NOT NULL,
    withdrawn      INTEGER NOT NULL DEFAULT 0 CHECK (withdrawn IN (0, 1)),
    -- The hash of the study's information that was last agreed to.
    agreed_sha256  TEXT
) STRICT;

CREATE INDEX links_by_participant ON links (participant_id);

-- One load of the page that has, or had, a session.
CREATE TABLE pages (
    id            INTEGER PRIMARY KEY,
    secret_sha256 TEXT NOT NULL UNIQUE,
    link_id       INTEGER NOT NULL REFERENCES links (id),
    session_id    INTEGER NOT NULL REFERENCES sessions (id),
    -- When it was loaded: in RFC 3339, and on the session's clock.
    loaded_at     TEXT NOT NULL,
    loaded_us     INTEGER NOT NULL,
    -- How many of its presses have been dealt with. It grows in the transaction that stores their events.
    press_count   INTEGER NOT NULL DEFAULT 0,
    state         TEXT NOT NULL
) STRICT;

CREATE INDEX pages_by_session ON pages (session_id);
CREATE INDEX pages_by_link ON pages (link_id);
CREATE INDEX pages_by_state ON pages (state);
