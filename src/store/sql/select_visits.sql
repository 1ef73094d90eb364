-- Visit names in the order in which they were first used. ?1: whether simulated sessions count.
SELECT s.visit
FROM sessions AS s
JOIN participants AS p ON p.id = s.participant_id
WHERE ?1 OR NOT p.simulated
GROUP BY s.visit
ORDER BY min(s.id)
