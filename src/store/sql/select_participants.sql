SELECT id, code, group_name, simulated,
       age_date, age_years, sex, education_years, handedness, language, notes
FROM participants
