-- Does nothing if the session ?1 has gone, or its log no longer has ?2 events.
INSERT OR REPLACE INTO summaries (session_id, scorer, summary)
SELECT id, ?3, ?4
FROM sessions
WHERE uid = ?1 AND ?2 = (SELECT max(seq) FROM events WHERE session_id = sessions.id)
