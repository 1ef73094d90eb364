SELECT DISTINCT group_name
FROM participants
WHERE study_id = ?1 AND group_name NOT NULL AND NOT simulated
