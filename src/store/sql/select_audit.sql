SELECT a.uid, a.participant_id, other_id, s.uid, made_at, account, a.examiner, kind, change, value_before, reason,
       coalesce((SELECT chain_sha256 FROM audit_chain WHERE audit_id = a.id ORDER BY position DESC LIMIT 1), ''),
       merged, coalesce((SELECT code FROM participants WHERE id = a.participant_id), '')
FROM audit AS a
LEFT JOIN sessions AS s ON s.id = session_id
