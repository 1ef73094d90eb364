-- Who had unlocked a protected database. It is empty for one that is not protected.
ALTER TABLE audit ADD COLUMN examiner TEXT NOT NULL DEFAULT '';
ALTER TABLE audit ADD COLUMN kind TEXT NOT NULL DEFAULT 'record';
ALTER TABLE audit ADD COLUMN value_before TEXT NOT NULL DEFAULT '';
-- It was made in another database, and merged into this one.
ALTER TABLE audit ADD COLUMN merged INTEGER NOT NULL DEFAULT 0;
-- Hashed with the entry and erased with it, so that erased words cannot be guessed from their hash.
ALTER TABLE audit ADD COLUMN salt TEXT NOT NULL DEFAULT '';

-- The guard allows a change only while this table has a row.
INSERT INTO erasure_under_way VALUES (NULL);
UPDATE audit
SET salt = lower(hex(randomblob(16))),
    kind = CASE
        WHEN session_id NOT NULL THEN 'filing'
        WHEN change LIKE 'Merged %' OR change LIKE 'Restored %' THEN 'data-in'
        WHEN change LIKE 'Exported %' OR change LIKE 'Listed %' THEN 'data-out'
        WHEN change LIKE 'Allocated %' THEN 'group'
        ELSE 'record'
    END;
DELETE FROM erasure_under_way;

-- Each link says what one audit entry is from then on. An erasure adds links, and changes none.
CREATE TABLE audit_chain (
    position     INTEGER PRIMARY KEY,
    audit_id     INTEGER NOT NULL,
    -- It is empty if the entry has been erased.
    entry_sha256 TEXT NOT NULL,
    -- Of the link before this one, and of the two columns above.
    chain_sha256 TEXT NOT NULL
) STRICT;

CREATE INDEX audit_chain_by_entry ON audit_chain (audit_id);

CREATE TRIGGER audit_chain_is_never_changed BEFORE UPDATE ON audit_chain
BEGIN
    SELECT RAISE(ABORT, 'the audit trail is append-only');
END;

CREATE TRIGGER audit_chain_is_never_deleted BEFORE DELETE ON audit_chain
BEGIN
    SELECT RAISE(ABORT, 'the audit trail is append-only');
END;
