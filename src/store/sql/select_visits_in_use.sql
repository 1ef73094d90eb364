SELECT DISTINCT visit
FROM (
    SELECT visit, participant_id FROM sessions WHERE standing = 'included'
    UNION ALL
    SELECT visit, participant_id FROM answers
)
JOIN participants AS p ON p.id = participant_id
WHERE study_id = ?1 AND NOT simulated
