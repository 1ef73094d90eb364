-- The groups of the study ?1 or of all. ?2: whether blinded studies count.
SELECT DISTINCT group_name
FROM participants
LEFT JOIN studies AS y ON y.id = study_id
WHERE group_name NOT NULL AND (?2 OR y.blinded IS NOT 1) AND (?1 IS NULL OR study_id = ?1)
ORDER BY 1
