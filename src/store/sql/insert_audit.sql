INSERT OR IGNORE INTO audit
    (uid, made_at, account, examiner, kind, session_id, participant_id, other_id, change, value_before, reason, merged, salt)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, lower(hex(randomblob(16))))
RETURNING id
