UPDATE sessions
SET participant_id = ?2, visit = ?3, standing = ?4, chosen = ?5
WHERE id = ?1
