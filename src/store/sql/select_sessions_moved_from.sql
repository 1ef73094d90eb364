SELECT DISTINCT s.uid
FROM audit AS a
JOIN sessions AS s ON s.id = a.session_id
WHERE a.kind = 'filing' AND ?1 IN (a.participant_id, a.other_id) AND s.participant_id <> ?1
