UPDATE participants
SET code = ?2, code_key = ?3, group_name = ?4, age_date = ?5, age_years = ?6, sex = ?7,
    education_years = ?8, handedness = ?9, language = ?10, notes = ?11
WHERE id = ?1
