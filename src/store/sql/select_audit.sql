SELECT a.uid, a.participant_id, other_id, s.uid, made_at, account, change, reason
FROM audit AS a
LEFT JOIN sessions AS s ON s.id = session_id
