INSERT INTO allocations
    (study_id, participant_id, kind, site, seed, stratum, position, value, made_at, merged)
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
