SELECT p.id, p.code, iif(y.blinded, NULL, p.group_name), p.simulated,
       p.age_date, p.age_years, p.sex, p.education_years, p.handedness, p.language, p.notes,
       y.id, y.name, y.blinded, p.home_site,
       s.id, s.uid, s.visit, r.name, s.protocol_sha256, s.seed, s.started_at,
       s.language, s.app_version, s.system, s.examiner, s.site, s.hand, s.standing, s.chosen, s.import
FROM sessions AS s
JOIN participants AS p ON p.id = s.participant_id
JOIN protocols AS r ON r.sha256 = s.protocol_sha256
LEFT JOIN studies AS y ON y.id = p.study_id
