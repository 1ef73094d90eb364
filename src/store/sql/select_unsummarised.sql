-- The sessions of the study ?1, or of any study, that the scorer ?2 has not summarised.
SELECT s.uid
FROM sessions AS s
JOIN participants AS p ON p.id = s.participant_id
WHERE p.study_id = coalesce(?1, p.study_id)
  AND NOT EXISTS (SELECT 1 FROM summaries WHERE session_id = s.id AND scorer = ?2)
