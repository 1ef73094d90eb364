SELECT DISTINCT field, visit, value
FROM answers
JOIN participants AS p ON p.id = participant_id
WHERE study_id = ?1
