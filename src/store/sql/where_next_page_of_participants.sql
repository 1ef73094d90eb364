-- The participants after the code ?1 of the study ?2, in the study ?3 or in all.
(code_key, coalesce(study_id, 0)) > (?1, ?2) AND (?3 IS NULL OR study_id = ?3)
ORDER BY code_key, coalesce(study_id, 0)
LIMIT 500
