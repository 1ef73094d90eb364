SELECT code, site, kind, seed, stratum, position, value, made_at
FROM allocations AS a
LEFT JOIN participants AS p ON p.id = participant_id
