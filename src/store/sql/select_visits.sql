-- Visit names in the order of their first dates, in the study ?1 or in all.
-- ?2: whether simulated sessions count. ?3: whether pilot and excluded ones do.
SELECT visit
FROM (
    SELECT visit, participant_id, unixepoch(started_at, 'subsec') AS moment, id AS place
    FROM sessions WHERE ?3 OR standing = 'included'
    UNION ALL
    SELECT visit, participant_id, 1e18, 1e18 FROM answers WHERE visit <> ''
)
JOIN participants AS p ON p.id = participant_id
WHERE (?1 IS NULL OR p.study_id = ?1) AND (?2 OR NOT p.simulated)
GROUP BY visit
ORDER BY min(moment), min(place), visit
