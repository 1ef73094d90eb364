-- SQLite would look up the session of every event. Here the log is skipped through, a session at a time.
WITH RECURSIVE logs (session_id) AS (
    SELECT min(session_id) FROM events
    UNION ALL
    SELECT (SELECT min(session_id) FROM events WHERE session_id > logs.session_id)
    FROM logs WHERE session_id NOT NULL
)
SELECT 1 FROM logs WHERE session_id NOT IN (SELECT id FROM sessions) AND session_id NOT NULL
UNION ALL
SELECT 1
FROM (SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'events') AS checked,
     pragma_foreign_key_check(checked.name)
