INSERT OR IGNORE INTO audit
    (uid, made_at, account, session_id, participant_id, other_id, change, reason)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
