SELECT group_name
FROM participants
WHERE study_id IS ?1 AND group_name = ?2 COLLATE NOCASE
LIMIT 1
