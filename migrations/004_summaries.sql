-- Scores that were worked out from a session's log, so that a study opens at once.
-- Any row can be deleted at any time. It is then worked out again.
CREATE TABLE summaries (
    session_id INTEGER PRIMARY KEY REFERENCES sessions (id),
    -- The fingerprint of the program that made it. No other program uses it.
    scorer     TEXT NOT NULL,
    summary    BLOB NOT NULL
) STRICT;
