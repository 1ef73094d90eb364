SELECT p.id, p.code, iif(y.blinded, NULL, p.group_name), p.simulated,
       p.age_date, p.age_years, p.sex, p.education_years, p.handedness, p.language, p.notes,
       y.id, y.name, y.blinded, p.home_site
FROM participants AS p
LEFT JOIN studies AS y ON y.id = p.study_id
