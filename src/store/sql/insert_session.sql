INSERT INTO sessions
    (uid, participant_id, visit, protocol_sha256, seed, started_at, language, app_version, system,
     examiner, site, hand, standing, chosen, import)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
