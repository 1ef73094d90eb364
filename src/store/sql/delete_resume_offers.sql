DELETE FROM resume_offers
WHERE session_id IN (SELECT id FROM sessions WHERE participant_id = ?1)
