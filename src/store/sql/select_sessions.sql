SELECT p.id, p.code, p.group_name, p.simulated,
       p.age_date, p.age_years, p.sex, p.education_years, p.handedness, p.language, p.notes,
       s.id, s.uid, s.visit, r.name, s.protocol_sha256, s.seed, s.started_at,
       s.language, s.app_version, s.system, s.examiner, s.site, s.hand
FROM sessions AS s
JOIN participants AS p ON p.id = s.participant_id
JOIN protocols AS r ON r.sha256 = s.protocol_sha256
