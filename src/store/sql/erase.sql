-- Deletes the participants in `leaving` and the sessions in `erasure_under_way`.
-- The guards allow deleting only while that table has a row, so one is added even with no session.
INSERT INTO erasure_under_way VALUES (NULL);

DELETE FROM events WHERE session_id IN erasure_under_way;
DELETE FROM summaries WHERE session_id IN erasure_under_way;
DELETE FROM pages
WHERE session_id IN erasure_under_way OR link_id IN (SELECT id FROM links WHERE participant_id IN leaving);
DELETE FROM links WHERE participant_id IN leaving;
DELETE FROM open_sessions WHERE session_id IN erasure_under_way;
DELETE FROM resume_offers WHERE session_id IN erasure_under_way;
DELETE FROM audit WHERE session_id IN erasure_under_way OR (session_id IS NULL AND participant_id IN leaving);
DELETE FROM sessions WHERE id IN erasure_under_way;

-- A session that was once filed under them is someone else's. It stays, and no longer names them.
UPDATE sessions
SET import = json_set(import, '$.participant', '', '$.session_id', uid)
WHERE import NOT NULL
  AND id IN (SELECT session_id FROM audit WHERE participant_id IN leaving OR other_id IN leaving);
UPDATE audit
SET change = iif(kind = 'filing', 'Changed', 'Used') || ' this session, in words that named a participant who has been erased',
    reason = '', value_before = '', salt = lower(hex(randomblob(16))), participant_id = NULL, other_id = NULL
WHERE participant_id IN leaving OR other_id IN leaving;

-- Their place in the sequence stays taken, or the next participant's assignment would be known.
UPDATE allocations SET participant_id = NULL, made_at = '' WHERE participant_id IN leaving;
DELETE FROM answers WHERE participant_id IN leaving;
DELETE FROM identities WHERE participant_id IN leaving;
DELETE FROM participants WHERE id IN leaving;
DELETE FROM protocols WHERE sha256 NOT IN (SELECT protocol_sha256 FROM sessions);

DELETE FROM erasure_under_way;
DROP TABLE leaving;
